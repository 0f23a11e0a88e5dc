package git

import (
	"strings"
)

// ancestry lists the commits that a clone can have, newest first, and only as far back as has been asked.
type ancestry struct {
	process
	// The process's lock guards these.
	seen map[ObjectID]bool
	err  error
}

// Reaches reports whether a commit is in the history of HEAD, a branch or a tag.
// One that was amended or rebased away, or is only stashed, exists but is not.
func (w *WorkTree) Reaches(commit ObjectID) (bool, error) {
	a := &w.ancestry
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.seen == nil {
		if err := a.start(); err != nil {
			return false, err
		}
		a.seen = map[ObjectID]bool{}
	}
	for !a.seen[commit] && a.cmd != nil {
		line, err := a.answers.ReadString('\n')
		if err != nil {
			a.finish()
			break
		}
		a.seen[ObjectID(strings.TrimSuffix(line, "\n"))] = true
	}
	if a.seen[commit] {
		return true, nil
	}
	return false, a.err
}

func (a *ancestry) finish() {
	if err := a.stop(); err != nil {
		a.err = a.workTree.failure(err, a.stderr.String())
	}
}
