package engine

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Orphan is an annotation that is orphaned, displaced or rebound, and the source around it.
type Orphan struct {
	*check.Finding
	Source source.Excerpt `json:"source"`
}

// Orphans is the answer to a request for orphans.
type Orphans struct {
	*Outcome
	// List has an entry for each of the outcome's findings.
	List []*Orphan
	// Horizon is set if history was asked for, and the clone is shallow.
	Horizon *git.Horizon

	traced bool
}

// OrphansRequest says how orphans are sought.
type OrphansRequest struct {
	// History also finds what was displaced or rebound in any commit, and lists first whatever once had a construct.
	History bool
}

// Orphans finds the annotations that are attached to no code, even where a project has turned that rule off.
func (e *Engine) Orphans(request OrphansRequest) (*Orphans, error) {
	outcome, err := e.Check(CheckRequest{Only: rule.Orphaned, KeepReferences: request.History})
	if err != nil {
		return nil, err
	}
	orphans := &Orphans{Outcome: outcome, traced: request.History}
	if request.History {
		err = e.addHistory(orphans)
	}
	if err != nil {
		return nil, err
	}
	var file *source.File
	for _, found := range outcome.Findings {
		if file == nil || file.Path != found.File {
			file, err = e.Workspace.Read(found.File)
		}
		if err != nil {
			return nil, err
		}
		orphans.List = append(orphans.List, &Orphan{found, OrphanExcerpt(found, file)})
	}
	return orphans, nil
}

func (e *Engine) addHistory(orphans *Orphans) (err error) {
	if err := e.needGit("--history"); err != nil {
		return err
	}
	orphans.Horizon, err = e.Workspace.Git.Horizon()
	if err != nil {
		return err
	}
	return e.addLosses(orphans.Result)
}

// OrphanExcerpt holds the line above an orphan, and enough below it to see the gap and what follows.
func OrphanExcerpt(found *check.Finding, file *source.File) source.Excerpt {
	const below, most = 3, 10
	last := found.EndLine + below
	if found.Intended != nil && found.EndLine < found.Intended.Line && found.Intended.Line < found.Line+most {
		last = found.Intended.Line
	}
	return file.Excerpt(found.Line-1, min(last, found.Line+most))
}

// addLosses adds the annotations that history shows to be displaced or rebound, and tells each orphan what it was on.
func (e *Engine) addLosses(result *check.Result) error {
	byFile := check.ByFile(result.References)
	names := slices.Sorted(maps.Keys(byFile))
	update, stop := e.measure(Tracing)
	defer stop()
	update(0, len(names))
	tracer, lost := lineage.New(e.Workspace), make([][]*check.Finding, len(names))
	var done atomic.Int64
	err := parallel.EachWaiting(len(names), func(i int) (err error) {
		lost[i], err = rebinding.LossFindings(e.Workspace, e.input.Backends, tracer, byFile[names[i]])
		update(int(done.Add(1)), len(names))
		return err
	})
	if failure := tracer.Err(); failure != nil {
		// The past of any annotation may be cut short, so that a loss which was put right would stand.
		result.Unreadable, lost = append(result.Unreadable, failure), nil
	}
	result.Findings = rebinding.WithLosses(result.Findings, slices.Concat(lost...))
	return cmp.Or(e.cancelled(), err)
}
