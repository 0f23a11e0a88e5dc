package fix

import (
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// ConfidentRepairs returns the changes that may be made unasked, and counts the findings that have none.
func (f *Fixer) ConfidentRepairs() (changes []edit.Change, left int) {
	for d := range f.drafts {
		var plan repairPlan
		for _, offset := range d.pending {
			plan.retargeted = false
			for _, p := range f.problemsAt(d, offset) {
				repairs := p.repairs()
				if len(repairs) == 0 || repairs[0].Confidence != Confident || !plan.add(p.found.Rule, repairs[0]) {
					left++
				}
			}
		}
		if edits := withMoves(d.Text, plan.edits, plan.moves); len(edits) > 0 {
			changes = append(changes, edit.Change{File: d.File, Edits: edits})
		}
	}
	return changes, left
}

// repairPlan is the repairs of one file, in the order of its annotations.
type repairPlan struct {
	edits []source.Edit
	moves []rebinding.CommentMove
	// retargeted is set once the latest annotation has a new target.
	retargeted bool
}

// add reports false for a repair that clashes with an earlier one: each was worked out without the other.
func (r *repairPlan) add(id rule.ID, repair Choice) bool {
	switch {
	case repair.move != nil:
		return r.addMove(*repair.move)
	case id == rule.Orphaned:
	case r.retargeted:
		return false
	default:
		r.retargeted = true
	}
	r.edits = append(r.edits, repair.Edits...)
	return true
}

func (r *repairPlan) addMove(move rebinding.CommentMove) bool {
	// The annotations of one comment share its move.
	if last := len(r.moves) - 1; last >= 0 && r.moves[last].Lines.End > move.Lines.Start {
		return r.moves[last] == move
	}
	r.moves = append(r.moves, move)
	return true
}
