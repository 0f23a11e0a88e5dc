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

// AllChanges is Changes for the whole history, with each commit before its parents. Where a merge's file
// differs from those of all its parents, it has a change for each parent, in their order.
func (w *WorkTree) AllChanges() ([]FileChange, error) {
	return w.changes("--no-renames", "--topo-order", "-c", "HEAD", "--")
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
		// COMMIT, or :MODE MODE OBJECT OBJECT STATUS with its paths to follow. Each further parent adds a mode and an object.
		fields := strings.Fields(records[i])
		if len(fields) == 1 {
			commit = ObjectID(fields[0])
		}
		if len(fields) < 5 {
			continue
		}
		objects, status := fields[len(fields)/2:len(fields)-1], fields[len(fields)-1]
		i++
		from := records[i]
		if status[0] == 'R' || status[0] == 'C' {
			i++
		}
		for _, before := range objects[:len(objects)-1] {
			change := FileChange{Commit: commit}
			change.From, change.Before = fileIfPresent(from, before)
			change.To, change.After = fileIfPresent(records[i], objects[len(objects)-1])
			changes = append(changes, change)
		}
	}
	return changes, w.explainPartial(err)
}

// fileIfPresent returns nothing for the object of all zeros, by which git shows that there is no file.
func fileIfPresent(name, object string) (string, ObjectID) {
	if strings.Trim(object, "0") == "" {
		return "", ""
	}
	return name, ObjectID(object)
}
