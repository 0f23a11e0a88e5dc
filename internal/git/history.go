package git

import (
	"errors"
	"strconv"
	"strings"
)

// Short returns the abbreviation that messages use.
func (id ObjectID) Short() string { return string(id[:min(len(id), 7)]) }

// ErrNoMergeBase says that two commits have no ancestor in common in this clone.
var ErrNoMergeBase = errors.New("no merge base")

// MergeBase returns the best ancestor that a commit shares with a merge of the others.
func (w *WorkTree) MergeBase(commit ObjectID, others ...ObjectID) (ObjectID, error) {
	args := []string{"merge-base", string(commit)}
	for _, other := range others {
		args = append(args, string(other))
	}
	output, err := w.Output(nil, args...)
	if answeredNo(err) {
		return "", ErrNoMergeBase
	}
	return ObjectID(strings.TrimSpace(string(output))), err
}

// FileChange is what one commit did to one file.
type FileChange struct {
	Commit ObjectID
	// From and To are its paths, and Before and After its contents. Each is empty on a side that lacks the file.
	From, To      string
	Before, After ObjectID
}

// Changes lists what the latest commits of HEAD's history did, newest first. A move is a deletion and an addition.
func (w *WorkTree) Changes(commits int) ([]FileChange, error) {
	return w.changes("--no-renames", "--max-count="+strconv.Itoa(commits), "HEAD", "--")
}

// Renames lists the files that a commit moved.
func (w *WorkTree) Renames(commit ObjectID) ([]FileChange, error) {
	return w.changes("--find-renames", "--diff-filter=R", "--no-walk", string(commit), "--")
}

// changes compares commits with their parents, and never with the work tree, so no filter runs.
func (w *WorkTree) changes(args ...string) ([]FileChange, error) {
	records, err := w.Records(append([]string{
		"-c", "log.follow=false", "-c", "diff.relative=false", "log", "-z", "--raw", "--root", "--no-abbrev", "--format=%H",
		"--no-color", "--no-ext-diff", "--no-textconv",
	}, args...)...)
	var changes []FileChange
	var commit ObjectID
	for i := 0; i < len(records); i++ {
		fields := strings.Fields(records[i]) // COMMIT, or :MODE MODE OBJECT OBJECT STATUS with its paths to follow
		if len(fields) == 1 {
			commit = ObjectID(fields[0])
		}
		if len(fields) != 5 {
			continue
		}
		i++
		change := FileChange{commit, records[i], records[i], ObjectID(fields[2]), ObjectID(fields[3])}
		switch fields[4][0] {
		case 'A':
			change.From, change.Before = "", ""
		case 'D':
			change.To, change.After = "", ""
		case 'R', 'C':
			i++
			change.To = records[i]
		}
		changes = append(changes, change)
	}
	return changes, w.explainPartial(err)
}
