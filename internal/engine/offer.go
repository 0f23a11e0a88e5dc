package engine

import "github.com/refcheck/ref-check/internal/fix"

// CanRepair reports whether Repairs would have something to offer, without the cost of asking.
func (e *Engine) CanRepair(outcome *Outcome) bool { return fix.HasChoices(e.Workspace, outcome.Result) }
