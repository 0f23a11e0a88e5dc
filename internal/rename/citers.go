package rename

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/mention"
	"github.com/refcheck/ref-check/internal/rule"
)

// citer is a file with references or mentions.
type citer struct {
	*mention.Text
	references []*check.Reference
}

// readCiters reads the files that a check would, and sets plan.Unreadable.
func (r *Renamer) readCiters(plan *Plan) (citers []*citer, err error) {
	if r.workspace.IsSparse() {
		return nil, errors.New("this is a sparse checkout, so links in the files that it leaves out would break; run: git sparse-checkout disable")
	}
	checker := check.New(r.workspace, check.Options{Backends: r.backends, KeepReferences: true, Floor: rule.Broken})
	finder := mention.NewFinder(r.workspace, r.backends)
	moved := make([]string, len(plan.Moves))
	for i, move := range plan.Moves {
		moved[i] = move.From
	}
	finder.Widen(moved)
	var mutex sync.Mutex
	_, plan.Unreadable, err = finder.ReadAll([]string{"."}, func(text *mention.Text) (bool, error) {
		citing := &citer{Text: text}
		checked, err := checker.File(text.File)
		if checked != nil {
			citing.references = checked.References
		}
		if len(citing.references) == 0 && len(text.Mentions) == 0 {
			return false, err
		}
		mutex.Lock()
		defer mutex.Unlock()
		citers = append(citers, citing)
		return true, err
	})
	slices.SortFunc(citers, func(a, b *citer) int { return strings.Compare(a.Path, b.Path) })
	return citers, err
}
