package resolve

import (
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/resolve/tracker"
	"github.com/refcheck/ref-check/internal/rule"
)

// PrepareIssues looks up at once the issues that are about to be cited from a folder.
func (r *Resolver) PrepareIssues(dir string, ids []string) {
	valid := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !annotation.IsIssueID(id) })
	r.trackerFor(dir).Prepare(valid...)
}

func (r *Resolver) trackerFor(dir string) *tracker.Tracker {
	home := tracker.Home(r.workspace.Repository, dir)
	return r.trackers.Get(home, func() *tracker.Tracker { return tracker.New(r.workspace.Repository, home) })
}

func (r *Resolver) issue(cited Citation) Resolution {
	id := cited.Target.Name
	if !annotation.IsIssueID(id) {
		return notFound(Problem{Rule: rule.MissingIssue, Message: id + " does not have the form of an issue's id"})
	}
	switch state, err := r.trackerFor(cited.Dir).State(id); {
	case err != nil:
		return unchecked(cited.Target, err.Error())
	case state == tracker.Missing:
		return notFound(Problem{Rule: rule.MissingIssue, Message: "issue " + id + " does not exist"})
	case state == tracker.Closed:
		return Resolution{Status: Stale, Problems: []Problem{{Rule: rule.ClosedIssue, Message: "issue " + id + " is closed"}}}
	}
	return Resolution{Status: Resolved}
}
