package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// ConfidentRepairs returns the changes that may be made unasked, and counts the findings that have none.
func (f *Fixer) ConfidentRepairs() (changes []edit.Change, left int) {
	for d := range f.drafts {
		var edits []source.Edit
		for _, offset := range d.pending {
			retargeted := false
			for _, p := range f.problemsAt(d, offset) {
				repairs := p.repairs()
				movesTarget := p.found.Rule != rule.Orphaned
				// Two repairs of one target were each worked out without the other.
				if len(repairs) == 0 || repairs[0].Confidence != Confident || movesTarget && retargeted {
					left++
					continue
				}
				edits = append(edits, repairs[0].Edits...)
				retargeted = retargeted || movesTarget
			}
		}
		if len(edits) == 0 {
			continue
		}
		slices.SortFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
		// The orphans of one comment share its blank line.
		changes = append(changes, edit.Change{File: d.File, Edits: slices.Compact(edits)})
	}
	return changes, left
}
