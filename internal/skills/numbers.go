package skills

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

func (l *linter) openBase() error {
	if l.BaseCommit == "" {
		return nil
	}
	if l.repository.Git == nil {
		return errors.New("--base-commit needs a git repository")
	}
	commit, err := l.repository.Git.Commit(l.BaseCommit)
	if err != nil {
		return err
	}
	l.verdict.HasBase = true
	l.base, err = snapshot.Open(l.repository, commit)
	return err
}

// bareNumbers counts the identifiers on a page's changed lines, and reports those with nothing beside them, once a line.
func (t *treeLint) bareNumbers(p *page, result *pageResult) error {
	var old []byte // every line is new if the base has no such text file
	if name := t.repository.RealName(p.file.Path); t.base.HasFile(name) {
		switch file, err := t.base.Read(name); {
		case err == nil:
			old = withLF(file.Text)
		case !errors.Is(err, repo.ErrBinary):
			return cmp.Or(t.base.Err(), err)
		}
	}
	changes := linediff.Compare(old, p.Text)
	type mention struct {
		line       int
		identifier string
	}
	reported := map[mention]bool{}
	for _, span := range t.phases.identifiers(p.prose) {
		if !changes.Changed(p.file.Line(span.Start)) || p.suppressed(span.Start) {
			continue
		}
		result.candidates++
		this := mention{p.file.Line(span.Start), p.text(span)}
		if left, right := p.around(span); !reported[this] && !p.isHeading(span.Start) && !p.isCited(span.Start) && !t.phases.describes(left, right) {
			reported[this] = true
			detail := fmt.Sprintf("%s is cited by its number alone: %s", p.text(span), strings.TrimSpace(left+p.text(span)+right))
			result.residue = append(result.residue, p.entry(BareNumber, span, detail))
		}
	}
	return nil
}

func (p *page) isHeading(offset int) bool {
	section := p.SectionAt(offset)
	return section != nil && offset < section.Body
}

// isCited reports whether an offset is in the key or label of a citation, which is checked as such.
func (p *page) isCited(offset int) bool {
	next, _ := slices.BinarySearchFunc(p.citations, offset, func(c sectionref.Ref, offset int) int { return c.Span.Start - offset })
	if next == 0 {
		return false
	}
	// A key runs on into its sentence, so only a number at its start is surely a part of it.
	cited := p.citations[next-1]
	return cited.Span.Contains(offset) && (cited.Label != "" || !strings.ContainsAny(p.prose[cited.Span.Start:offset], digits))
}

// around returns a few words on each side of a span, on one line and from its paragraph.
func (p *page) around(span source.Span) (left, right string) {
	const width = 60
	block, inParagraph := source.SpanAt(p.Paragraphs, span.Start)
	if !inParagraph {
		block = p.lineAround(span.Start)
	}
	oneLine := func(text string) string { return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\n", " ") }
	return oneLine(p.prose[max(block.Start, span.Start-width):span.Start]), oneLine(p.prose[span.End:max(span.End, min(block.End, span.End+width))])
}

// describes reports whether the text beside an identifier says which phase is meant.
func (p *phases) describes(left, right string) bool {
	next := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(right, "**"), "`"), "'s")
	next = strings.TrimSpace(strings.TrimPrefix(next, "’s"))
	if title, ok := strings.CutPrefix(next, ": "); ok && title != "" && strings.ToLower(title[:1]) != title[:1] {
		return true
	}
	for _, opener := range []string{"(", "（", `"`, "“", "**", "sub-step", "Sub-step", sectionref.Sign} {
		// A quote directly after the number closes a quotation.
		if strings.HasPrefix(next, opener) && !strings.HasPrefix(right, `"`) {
			return true
		}
	}
	return p.startsWithName(fold(strings.TrimLeft(next, ":—–-, "))) || p.endsWithName(fold(strings.TrimRight(left, "(（—–-`* ")))
}
