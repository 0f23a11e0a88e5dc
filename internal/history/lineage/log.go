package lineage

import (
	"slices"

	"github.com/refcheck/ref-check/internal/git"
)

// maxCommits bounds how far back evidence is sought.
const maxCommits = 20_000

// log is HEAD's history, read once: asking git about each file would walk all of it each time.
type log struct {
	// changes is newest first. ByPath holds indexes of changes, in order.
	changes []git.FileChange
	byPath  map[string][]int
	// deleting holds the commits that deleted something, which alone can have moved something.
	deleting map[git.ObjectID]bool
}

// ReadLog reads the history ahead of the first question.
func (t *Tracer) ReadLog() { t.log() }

func (t *Tracer) readLog(list func(*git.WorkTree) ([]git.FileChange, error)) *log {
	l := &log{byPath: map[string][]int{}, deleting: map[git.ObjectID]bool{}}
	if t.workspace.Git == nil {
		return l
	}
	var err error
	l.changes, err = list(t.workspace.Git)
	t.note(err)
	for i, change := range l.changes {
		name := change.To
		if name == "" {
			name, l.deleting[change.Commit] = change.From, true
		}
		l.byPath[name] = append(l.byPath[name], i)
	}
	return l
}

// moves holds the files that one change moved or deleted, by their old and new names.
type moves struct{ byFrom, byTo map[string]git.FileChange }

func movesOf(changes []git.FileChange) moves {
	indexed := moves{map[string]git.FileChange{}, map[string]git.FileChange{}}
	for _, change := range changes {
		indexed.byFrom[change.From], indexed.byTo[change.To] = change, change
	}
	return indexed
}

// renamesIn takes the empty commit for the working tree.
func (t *Tracer) renamesIn(commit git.ObjectID) moves {
	if commit == "" {
		return t.uncommitted()
	}
	return t.renamesAmong(t.log(), commit)
}

func (t *Tracer) renamesAmong(l *log, commit git.ObjectID) moves {
	if !l.deleting[commit] {
		return moves{}
	}
	return t.renames.Get(commit, func() moves {
		renames, err := t.workspace.Git.Renames(commit)
		t.note(err)
		return movesOf(renames)
	})
}

// adds reports whether a commit made a file of this name.
func (l *log) adds(commit git.ObjectID, name string) bool {
	return slices.ContainsFunc(l.byPath[name], func(i int) bool { return l.changes[i].Commit == commit && l.changes[i].From == "" })
}

// committedChanges lists the latest changes to a file, newest first and across renames.
func (t *Tracer) committedChanges(name string) (history []git.FileChange) {
	l := t.log()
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
			if rename, ok := t.renamesIn(change.Commit).byTo[name]; ok {
				change, name = rename, rename.From
			}
		}
		history = append(history, change)
	}
	return history
}
