package story

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/source"
)

// Line is a line of code or, with no number, a note that stands for lines left out.
type Line struct {
	Number int
	Text   string
}

// piece is some code that references are attached to, with the comment above it.
type piece struct {
	code        source.Span
	first, last int
	// opener is the reference in whose scene the piece is told.
	opener *check.Reference
}

type teller struct {
	file *source.File
	full bool
	// pieces are in source order, outer before inner.
	pieces   []*piece
	byCode   map[source.Span]*piece
	abridged bool
}

func newTeller(file *source.File, documents []*refmap.Document, full bool) *teller {
	t := &teller{file: file, full: full, byCode: map[source.Span]*piece{}}
	for _, document := range documents {
		for _, section := range document.Sections {
			for _, reference := range section.References {
				t.add(reference)
			}
		}
	}
	slices.SortFunc(t.pieces, func(a, b *piece) int {
		return cmp.Or(cmp.Compare(a.code.Start, b.code.Start), cmp.Compare(b.code.End, a.code.End))
	})
	return t
}

func (t *teller) add(reference *check.Reference) {
	binding := reference.Binding
	if code := binding.Code; hasCode(binding) && t.byCode[code] == nil {
		first, last := t.file.Line(min(binding.Block.Start, code.Start)), t.file.Line(max(binding.Block.End, code.End)-1)
		t.byCode[code] = &piece{code, first, last, reference}
		t.pieces = append(t.pieces, t.byCode[code])
	}
}

func hasCode(binding attach.Binding) bool {
	return binding.Attachment != attach.Orphan && binding.Code.End > binding.Code.Start
}

func (t *teller) cite(reference *check.Reference) Citation {
	citation := Citation{Reference: reference}
	switch told := t.byCode[reference.Binding.Code]; {
	case !hasCode(reference.Binding):
	case told.opener == reference:
		citation.Code = t.lines(told)
	default:
		citation.ToldUnder = told.scene()
	}
	return citation
}

func (p *piece) scene() string { return p.opener.Target.WithAnchor(p.opener.Anchor) }

// lines returns a piece's code, with a note in place of each construct inside it that is told elsewhere.
func (t *teller) lines(outer *piece) (lines []Line) {
	// Minified code would otherwise be repeated whole for every reference in it.
	const width = 400
	budget := math.MaxInt
	if !t.full {
		budget = codeLimit + t.file.Line(outer.code.Start) - outer.first
	}
	next := outer.first
	show := func(last int) {
		for _, text := range t.file.Lines(next, next-1+min(last-next+1, budget-len(lines)), width) {
			lines, next = append(lines, Line{next, text}), next+1
		}
	}
	from := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].code.Start > outer.code.Start })
	for _, inner := range t.pieces[from:] {
		if inner.code.Start >= outer.code.End || len(lines) >= budget {
			break
		}
		if inner.first > outer.first && inner.first >= next && inner.last <= outer.last && inner.folds() {
			if show(inner.first - 1); next == inner.first {
				note := fmt.Sprintf("%s⋯ %s: see %s", t.indentAt(inner.code.Start), inner.opener.Binding.Construct, inner.scene())
				lines, next = append(lines, Line{Text: note}), inner.last+1
			}
		}
	}
	// A note in place of a few lines would save nothing.
	if outer.last-next-(budget-len(lines)) < 5 {
		budget = math.MaxInt
	}
	if show(outer.last); next <= outer.last {
		lines, t.abridged = append(lines, Line{Text: fmt.Sprintf("⋯ to line %d", outer.last)}), true
	}
	return dedent(lines)
}

// folds reports whether the code around a piece still reads well without it, as it does not without a statement or a short variable.
func (p *piece) folds() bool {
	const short = 8
	binding := p.opener.Binding
	if binding.Attachment != attach.ToConstruct {
		return false
	}
	return binding.Construct.EndLine-binding.Construct.Line > short || isFunction(binding.Construct)
}

func (t *teller) indentAt(offset int) string { return indentOf(string(t.file.LineAt(offset))) }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// dedent moves nested code to the margin.
func dedent(lines []Line) []Line {
	if len(lines) > 0 {
		indent := indentOf(lines[0].Text)
		for i := range lines {
			lines[i].Text = strings.TrimPrefix(lines[i].Text, indent)
		}
	}
	return lines
}
