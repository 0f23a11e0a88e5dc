package check

import (
	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/resolve"
)

// duplicate returns the problem with a reference to a number that several documents claim.
func (f *fileCheck) duplicate(reference *Reference) (resolve.Problem, bool) {
	if !f.options.DuplicatesAtCiters || reference.Target.Kind != annotation.Numbered {
		return resolve.Problem{}, false
	}
	claimants := f.project.Series[reference.Target.Series].Claimants(reference.Target.Name)
	if len(claimants) < 2 {
		return resolve.Problem{}, false
	}
	return resolve.Problem{Rule: finding.DuplicateNumber, Message: DuplicateMessage(claimants)}, true
}
