package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/finding"
)

// Patch returns the confident repairs as a patch for git apply, and counts the findings that have none. It writes nothing.
// PathOf gives the name by which the patch knows a file.
func (f *Fixer) Patch(pathOf func(name string) string) (patch string, left int) {
	var all strings.Builder
	for d := range f.drafts {
		var edits []finding.Edit
		for _, offset := range d.pending {
			retargeted := false
			for _, p := range f.problemsAt(d, offset) {
				repairs, movesTarget := p.repairs(), p.found.Rule != finding.Orphaned
				// Two repairs of one target were each worked out without the other.
				if len(repairs) == 0 || repairs[0].Strength != Confident || movesTarget && retargeted {
					left++
					continue
				}
				edits, retargeted = append(edits, repairs[0].Edits...), retargeted || movesTarget
			}
		}
		if len(edits) == 0 {
			continue
		}
		slices.SortFunc(edits, func(a, b finding.Edit) int { return a.Span.Start - b.Span.Start })
		// The orphans of one comment share its blank line.
		if ofFile, err := d.Patch(pathOf(d.Path), slices.Compact(edits)); err != nil {
			f.Failures = append(f.Failures, fmt.Errorf("%s is left out: %w", d.Path, err))
		} else {
			all.WriteString(ofFile)
		}
	}
	return all.String(), left
}
