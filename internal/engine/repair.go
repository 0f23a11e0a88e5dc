package engine

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/source"
)

// Repairs is a check, and what can be done about its findings.
type Repairs struct {
	*Outcome
	Fixer *fix.Fixer
}

// Repairs checks the input's paths, against a base if that is not nil. It writes nothing: a caller saves the choices that its user accepts.
func (e *Engine) Repairs(base *string) (*Repairs, error) {
	outcome, err := e.Check(CheckRequest{KeepReferences: true, Base: base})
	if err != nil {
		return nil, err
	}
	fixer := fix.New(e.Workspace, outcome.Result, e.input.Backends)
	if base == nil {
		fixer.AddRepointed()
	}
	return &Repairs{outcome, fixer}, e.cancelled()
}

// OrphanRepairs returns what can be done about the orphans that this engine found. Those that history shows to have been written so are left alone.
func (e *Engine) OrphanRepairs(orphans *Orphans) *Repairs {
	result := *orphans.Result
	if orphans.traced {
		result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(found *check.Finding) bool { return found.Former == nil })
	}
	return &Repairs{orphans.Outcome, fix.New(e.Workspace, &result, e.input.Backends)}
}

// PatchName returns the name by which git apply, run in the input's folder, knows a file.
func (e *Engine) PatchName(name string) string {
	if e.Workspace.Git != nil {
		return name
	}
	// With no top to start from, git apply starts where it is run.
	return source.Relative(e.input.Dir, e.Workspace.Abs(name))
}

// CanRepair reports whether Repairs would have something to offer, without the cost of asking.
func (e *Engine) CanRepair(outcome *Outcome) bool { return fix.HasChoices(e.Workspace, outcome.Result) }
