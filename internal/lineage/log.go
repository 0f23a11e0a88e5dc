package lineage

import (
	"slices"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/memo"
)

// maxCommits bounds how far back evidence is sought.
const maxCommits = 20_000

// log is HEAD's history, read once: asking git about each file would walk all of it each time.
type log struct {
	workTree *git.WorkTree
	// changes and deletions are newest first. ByPath holds indexes of changes, in order.
	changes, deletions []git.FileChange
	byPath             map[string][]int
	// deleting holds the commits that deleted something, which alone can have moved something.
	deleting map[git.ObjectID]bool
	renames  memo.Map[git.ObjectID, []git.FileChange]
}

func readLog(workTree *git.WorkTree) *log {
	l := &log{workTree: workTree, byPath: map[string][]int{}, deleting: map[git.ObjectID]bool{}}
	l.changes, _ = workTree.Changes(maxCommits)
	for i, change := range l.changes {
		name := change.To
		if name == "" {
			name, l.deletions, l.deleting[change.Commit] = change.From, append(l.deletions, change), true
		}
		l.byPath[name] = append(l.byPath[name], i)
	}
	return l
}

func (l *log) renamesIn(commit git.ObjectID) []git.FileChange {
	return l.renames.Get(commit, func() (renames []git.FileChange) {
		if l.deleting[commit] {
			renames, _ = l.workTree.Renames(commit)
		}
		return renames
	})
}

// follow lists the latest changes to a file, newest first and across renames.
func (l *log) follow(name string) (history []git.FileChange) {
	for from := 0; len(history) < maxSteps; {
		at, _ := slices.BinarySearch(l.byPath[name], from)
		if at == len(l.byPath[name]) {
			break
		}
		change := l.changes[l.byPath[name][at]]
		from = l.byPath[name][at] + 1
		if len(history) > 0 && history[len(history)-1].Commit == change.Commit { // the other half of a move
			continue
		}
		if change.From == "" {
			renames := l.renamesIn(change.Commit)
			if i := slices.IndexFunc(renames, func(rename git.FileChange) bool { return rename.To == name }); i >= 0 {
				change, name = renames[i], renames[i].From
			}
		}
		history = append(history, change)
	}
	return history
}
