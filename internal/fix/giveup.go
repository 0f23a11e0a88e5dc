package fix

import (
	"strings"

	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// brokenMark goes at the end of the gloss, where it changes nothing about the check. In square
// brackets it would read as an unknown relation, and turn the finding into a hint.
const brokenMark = " (BROKEN)"

// lastResorts returns the ways to give up on a reference. There are none unless it is known which bytes are the annotation's.
func (p *problem) lastResorts() []Choice {
	reference := p.reference
	_, fenced := source.SpanAt(p.draft.fences(), p.checked.Span.Start)
	in, known := enclosureOf(p.file.File, reference.Span.Start, reference.Binding, fenced)
	if !known {
		return nil
	}
	words, known := ownWords(p.file.File, reference.Annotation, in)
	if !known {
		return nil
	}
	resorts := []Choice{{Title: "Remove the annotation", Edits: []source.Edit{removal(p.file.File, words, in)}}}
	if known, _ := p.found.Rule.Lookup(); known.Severity == rule.Broken && !strings.Contains(reference.Raw, brokenMark) {
		resorts = append(resorts, Choice{Title: "Mark it BROKEN", Edits: []source.Edit{{Span: source.Span{Start: words.End, End: words.End}, Text: brokenMark}}})
	}
	// The grammar cannot tell a wrapped gloss from a sentence that merely follows one.
	if first := firstLine(p.file.File, reference.Annotation); first.End < words.End {
		resorts = append(resorts, Choice{Title: "Remove only its first line", Edits: []source.Edit{removal(p.file.File, first, in)}})
	}
	return resorts
}
