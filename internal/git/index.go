package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// Staged lists what the next commit will hold.
func (w *WorkTree) Staged() ([]TreeEntry, error) {
	emptyTree, err := w.Output([]byte{}, "hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return nil, err
	}
	// Unlike ls-files, this leaves out what "git add -N" only announced. With --cached it runs no filter.
	records, err := w.withHookIndex().Records("diff-index", "--cached", "--ita-invisible-in-index", "--ignore-submodules=none",
		"--raw", "--no-abbrev", "-z", strings.TrimSpace(string(emptyTree)), "--")
	var entries []TreeEntry
	for i := 0; i+1 < len(records); i += 2 { // :MODE MODE OBJECT OBJECT STATUS, then PATH
		fields, path := strings.Fields(records[i]), records[i+1]
		if fields[4] == "U" {
			return nil, fmt.Errorf("%s has a conflict, so there is nothing to commit yet", path)
		}
		entries = append(entries, TreeEntry{fields[1], ObjectID(fields[3]), path})
	}
	return entries, err
}

// withHookIndex reads the index that git hands to a hook: "git commit -a" and "git commit PATH" stage in one of their own.
func (w *WorkTree) withHookIndex() *WorkTree {
	name := os.Getenv("GIT_INDEX_FILE")
	if name == "" {
		return w
	}
	name = source.PathFrom(w.Dir, name) // a hook starts at the top
	// The hook may be that of another repository.
	folder, folderErr := os.Stat(filepath.Dir(name))
	own, ownErr := os.Stat(w.gitDir())
	if errors.Join(folderErr, ownErr) != nil || !os.SameFile(folder, own) {
		return w
	}
	hooked := Open(w.ctx, w.Dir)
	hooked.index = name
	return hooked
}

// IsUnborn reports whether the current branch has no commit yet.
func (w *WorkTree) IsUnborn() bool {
	_, err := w.Output(nil, "rev-parse", "--verify", "--quiet", "HEAD")
	return answeredNo(err)
}
