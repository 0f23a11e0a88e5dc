package fix

import (
	"strings"

	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/source"
)

// brokenMark goes at the end of the gloss, where it changes nothing about the check. In square
// brackets it would read as an unknown relation, and turn the finding into a hint.
const brokenMark = " (BROKEN)"

// lastResorts returns the ways to give up on a reference.
func (p *problem) lastResorts() []Proposal {
	reference := p.reference
	words := ownWords(p.file.File, reference.Annotation, reference.Binding)
	resorts := []Proposal{{Action: "Remove the annotation", Edits: []finding.Edit{removal(p.file.File, words, reference.Binding)}}}
	if rule, _ := p.found.Rule.Lookup(); rule.Severity == finding.Broken && !strings.Contains(reference.Raw, brokenMark) {
		resorts = append(resorts, Proposal{Action: "Mark it BROKEN", Edits: []finding.Edit{{Span: source.Span{Start: words.End, End: words.End}, Text: brokenMark}}})
	}
	// The grammar cannot tell a wrapped gloss from a sentence that merely follows one.
	if first := firstLine(p.file.File, reference.Annotation); first.End < words.End {
		resorts = append(resorts, Proposal{Action: "Remove only its first line", Edits: []finding.Edit{removal(p.file.File, first, reference.Binding)}})
	}
	return resorts
}
