package git

import (
	"errors"
	"fmt"
	"strings"
)

// ObjectID is the full hexadecimal name of an object.
type ObjectID string

// Commit returns the commit that a revision typed by a user names.
func (w *WorkTree) Commit(revision string) (ObjectID, error) {
	if strings.HasPrefix(revision, "-") {
		return "", fmt.Errorf("%q is not a revision: it starts with a dash", revision)
	}
	output, err := w.Output(nil, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if answeredNo(err) {
		return "", fmt.Errorf("revision %q does not name a commit in this repository", revision)
	}
	return ObjectID(strings.TrimSpace(string(output))), err
}

// TreeEntry is a file, symbolic link or submodule in a commit.
type TreeEntry struct {
	// Mode is git's octal mode: 100644, 100755, 120000 or 160000.
	Mode string
	ID   ObjectID
	Path string
}

// Tree lists what a commit holds under the given folders, or all of it.
func (w *WorkTree) Tree(commit ObjectID, dirs ...string) ([]TreeEntry, error) {
	args := []string{"ls-tree", "-r", "-z", "--full-tree", string(commit), "--"}
	for _, dir := range dirs {
		args = append(args, Literal(dir))
	}
	records, err := w.Records(args...)
	entries := make([]TreeEntry, len(records))
	for i, record := range records { // MODE SP TYPE SP OBJECT TAB PATH
		details, path, _ := strings.Cut(record, "\t")
		mode, _, _ := strings.Cut(details, " ")
		_, id, _ := strings.CutLast(details, " ")
		entries[i] = TreeEntry{mode, ObjectID(id), path}
	}
	return entries, w.explainPartial(err)
}

// File returns the file that a commit holds under a name, or ErrMissing. One that a partial clone lacks is another error.
func (w *WorkTree) File(commit ObjectID, name string) (Object, error) {
	object, err := w.Objects.Read(string(commit) + ":" + name)
	if !errors.Is(err, ErrMissing) || w.promisor() == "" {
		return object, err
	}
	entries, err := w.Tree(commit, name)
	if err != nil {
		return Object{}, err
	}
	if len(entries) == 0 {
		return Object{}, ErrMissing
	}
	return w.Objects.Get(entries[0].ID)
}
