package check

import (
	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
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
	return resolve.Problem{Rule: rule.DuplicateNumber, Message: DuplicateMessage(claimants)}, true
}
