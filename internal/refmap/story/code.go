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
	// opener is the reference under which the piece is shown.
	opener *check.Reference
}

type builder struct {
	file *source.File
	full bool
	// pieces are in source order, outer before inner.
	pieces   []*piece
	byCode   map[source.Span]*piece
	abridged bool
}

func newBuilder(file *source.File, documents []*refmap.Referent, full bool) *builder {
	b := &builder{file: file, full: full, byCode: map[source.Span]*piece{}}
	for _, document := range documents {
		for _, section := range document.Sections {
			for _, reference := range section.References {
				b.add(reference)
			}
		}
	}
	slices.SortFunc(b.pieces, func(x, y *piece) int {
		return cmp.Or(cmp.Compare(x.code.Start, y.code.Start), cmp.Compare(y.code.End, x.code.End))
	})
	return b
}

func (b *builder) add(reference *check.Reference) {
	binding := reference.Binding
	if code := binding.Code; hasCode(binding) && b.byCode[code] == nil {
		first, last := b.file.Line(min(binding.Block.Start, code.Start)), b.file.Line(max(binding.Block.End, code.End)-1)
		b.byCode[code] = &piece{code, first, last, reference}
		b.pieces = append(b.pieces, b.byCode[code])
	}
}

func hasCode(binding attach.Binding) bool {
	return binding.Attachment != attach.Orphan && binding.Code.End > binding.Code.Start
}

func (b *builder) listing(reference *check.Reference) CitingCode {
	listing := CitingCode{Reference: reference}
	switch shown := b.byCode[reference.Binding.Code]; {
	case !hasCode(reference.Binding):
	case shown.opener == reference:
		listing.Code = b.lines(shown)
	default:
		listing.ShownUnder = shown.target()
	}
	return listing
}

func (p *piece) target() string { return p.opener.Name() }

// lines returns a piece's code, with a note in place of each construct inside it that is shown elsewhere.
func (b *builder) lines(outer *piece) (lines []Line) {
	// Minified code would otherwise be repeated whole for every reference in it.
	const width = 400
	budget := math.MaxInt
	if !b.full {
		budget = codeLimit + b.file.Line(outer.code.Start) - outer.first
	}
	next := outer.first
	show := func(last int) {
		for _, text := range b.file.Lines(next, next-1+min(last-next+1, budget-len(lines)), width) {
			lines = append(lines, Line{next, text})
			next++
		}
	}
	from := sort.Search(len(b.pieces), func(i int) bool { return b.pieces[i].code.Start > outer.code.Start })
	for _, inner := range b.pieces[from:] {
		if inner.code.Start >= outer.code.End || len(lines) >= budget {
			break
		}
		if inner.first > outer.first && inner.first >= next && inner.last <= outer.last && inner.folds() {
			show(inner.first - 1)
			if next == inner.first {
				note := fmt.Sprintf("%s⋯ %s: see %s", b.indentAt(inner.code.Start), inner.opener.Binding.Construct, inner.target())
				lines = append(lines, Line{Text: note})
				next = inner.last + 1
			}
		}
	}
	// A note in place of a few lines would save nothing.
	if outer.last-next-(budget-len(lines)) < 5 {
		budget = math.MaxInt
	}
	show(outer.last)
	if next <= outer.last {
		lines = append(lines, Line{Text: fmt.Sprintf("⋯ to line %d", outer.last)})
		b.abridged = true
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

func (b *builder) indentAt(offset int) string { return indentOf(string(b.file.LineAt(offset))) }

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
