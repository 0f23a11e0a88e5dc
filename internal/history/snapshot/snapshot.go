// Package snapshot opens a commit as a workspace, so that the stages run on it as they do on the
// working tree, and tells which files differ between the two without running git's filters.
package snapshot

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Snapshot is the files of one commit. It is safe for concurrent use.
type Snapshot struct {
	*project.Workspace
	Commit git.ObjectID
	// Files lists the plain files, sorted.
	Files []string

	storage *storage
}

// Open returns a commit of the repository that working is the working tree of.
func Open(working *repo.Repository, commit git.ObjectID) (*Snapshot, error) {
	entries, err := working.Git.Tree(commit)
	if err != nil {
		return nil, fmt.Errorf("cannot read commit %s: %w", commit.Short(), err)
	}
	return of(working, commit, entries), nil
}

// OpenStaged returns what the next commit will hold. Its Commit is empty.
func OpenStaged(working *repo.Repository) (*Snapshot, error) {
	entries, err := working.Git.Staged()
	if err != nil {
		return nil, err
	}
	return of(working, "", entries), nil
}

func of(working *repo.Repository, commit git.ObjectID, entries []git.TreeEntry) *Snapshot {
	// What a sparse checkout leaves out must be missing on both sides, or it would seem deleted.
	entries = slices.DeleteFunc(entries, func(entry git.TreeEntry) bool { return working.NotCheckedOut(entry.Path) })
	s := &Snapshot{Commit: commit, storage: newStorage(working, entries)}
	s.Workspace = project.NewWorkspace(repo.New(working.Context(), working.Top, working.Git, s.storage))
	for _, entry := range entries {
		if s.HasFile(entry.Path) {
			s.Files = append(s.Files, entry.Path)
		}
	}
	return s
}

// Err is set once a partial clone has lacked a file that was read. What was worked out from the snapshot is then unsound.
func (s *Snapshot) Err() error {
	if partial := s.storage.partial.Load(); partial != nil {
		return fmt.Errorf("cannot read commit %s: %w", s.Commit.Short(), partial)
	}
	return nil
}

// HasFile reports whether the commit has a plain file of this name.
func (s *Snapshot) HasFile(name string) bool {
	found := s.storage.nodes[name]
	return found != nil && found.Type.IsRegular()
}

// Holds reports whether a file of the commit surely has this text, give or take a checkout's CRLF. It reads nothing.
func (s *Snapshot) Holds(name string, now *source.File) bool {
	if !s.HasFile(name) {
		return false
	}
	found := s.storage.nodes[name]
	if found.id.Names(now.Text) {
		return true
	}
	found.edited.Store(true)
	return bytes.IndexByte(now.Text, '\r') >= 0 && found.id.Names(bytes.ReplaceAll(now.Text, []byte("\r\n"), []byte("\n")))
}
