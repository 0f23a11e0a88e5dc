package tracker

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Home returns the nearest folder at or above dir that has a tracker, or the repository's top.
func Home(repository *repo.Repository, dir string) string {
	for dir != "." && !repository.Has(path.Join(dir, Folder)) {
		dir = path.Dir(dir)
	}
	return dir
}

// locate finds the folder that bd would use.
func (t *Tracker) locate() (*store, error) {
	if dir := os.Getenv("BEADS_DIR"); dir != "" {
		return t.storeAt(dir, "")
	}
	if database := os.Getenv("BEADS_DB"); database != "" {
		return t.storeAt(filepath.Dir(database), filepath.Base(database))
	}
	// A database is on disk alone, even when it is a commit or the index that is checked.
	disk, err := repo.Open(t.repository.Context(), t.repository.Top, false)
	if err != nil {
		return nil, err
	}
	defer disk.Close()
	name := path.Join(t.dir, Folder)
	if redirect, err := disk.Read(path.Join(name, "redirect")); err == nil {
		return t.redirected(disk, redirect.Path, string(redirect.Text))
	}
	if own, err := readStore(disk, name, ""); err == nil && own.database != "" {
		return own, nil
	}
	// A repository's worktrees share the database of the main one.
	if git := t.repository.Git; git != nil && git.MainWorkTree() != git.Dir {
		if shared, err := t.storeAt(filepath.Join(git.MainWorkTree(), name), ""); err == nil && shared.database != "" {
			return shared, nil
		}
	}
	switch {
	case t.repository.Has(name):
		return readStore(t.repository, name, "")
	case disk.Has(name):
		return readStore(disk, name, "")
	}
	return nil, errors.New("there is no " + Folder + " folder")
}

// redirected follows a redirect file. Only one that git ignores is the user's own, and may lead out of the repository.
func (t *Tracker) redirected(disk *repo.Repository, name, text string) (*store, error) {
	var target string
	for line := range strings.Lines(text) {
		target = strings.TrimSpace(line)
		if target != "" && target[0] != '#' {
			break
		}
	}
	target = source.PathFrom(disk.Abs(t.dir), target)
	if dir, inside := disk.Name(target); inside {
		return readStore(disk, dir, "")
	}
	if t.repository.IsIgnored(name) {
		return t.storeAt(target, "")
	}
	return nil, errors.New(name + " leads out of the repository; name that folder in BEADS_DIR")
}

// storeAt reads a folder that may be outside the repository.
func (t *Tracker) storeAt(dir, database string) (*store, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if err != nil {
		return nil, repo.Unreadable(dir, err)
	}
	around, err := repo.Open(t.repository.Context(), filepath.Dir(abs), false)
	if err != nil {
		return nil, repo.Unreadable(dir, err)
	}
	defer around.Close()
	return readStore(around, filepath.Base(abs), database)
}
