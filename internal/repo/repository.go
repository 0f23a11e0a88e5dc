// Package repo gives confined, cached access to the files of the repository being checked.
package repo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/source"
)

// Repository is git's work tree or, outside git, a folder. It caches what it sees, so it
// serves one run. It is safe for concurrent use.
type Repository struct {
	// Top is the absolute path of the folder that all names are relative to.
	Top string
	// Git is nil outside git.
	Git     *git.WorkTree
	Storage Storage

	ctx context.Context
	// root is nil unless the files are on disk, and unsaved holds those that an overlay covers.
	root         *os.Root
	unsaved      map[string][]byte
	listings     memo.Fallible[string, []fs.DirEntry]
	files        memo.Fallible[string, []string]
	plainFolders memo.Map[string, bool]
	withheld     func() git.Withheld
}

// Open returns the repository whose top is the given absolute folder. Every process started
// for it ends when ctx does. It must be closed.
func Open(ctx context.Context, top string, inGit bool) (*Repository, error) {
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	var workTree *git.WorkTree
	if inGit {
		workTree = git.Open(ctx, top)
	}
	repository := New(ctx, top, workTree, disk{root})
	repository.root = root
	return repository, nil
}

// New returns a repository whose files come from storage. WorkTree may be nil, and stays the caller's to close.
func New(ctx context.Context, top string, workTree *git.WorkTree, storage Storage) *Repository {
	return &Repository{Top: top, Git: workTree, Storage: storage, ctx: ctx, withheld: sync.OnceValue(func() git.Withheld {
		if workTree == nil {
			return git.Withheld{}
		}
		// If git cannot answer, what is not on disk is simply missing.
		withheld, _ := workTree.Withheld()
		return withheld
	})}
}

// Context returns that of the request which the repository serves.
func (r *Repository) Context() context.Context { return r.ctx }

// Close releases the folder and the git process of a repository that Open returned.
func (r *Repository) Close() {
	if r.root == nil {
		return
	}
	_ = r.root.Close() // nothing was written
	if r.Git != nil {
		r.Git.Close()
	}
}

// Abs returns the absolute path of a name.
func (r *Repository) Abs(name string) string { return filepath.Join(r.Top, filepath.FromSlash(name)) }

// Name returns the name of an absolute path, and false if it is outside the repository.
func (r *Repository) Name(abs string) (string, bool) { return source.Below(r.Top, abs) }

// Entries lists a folder, sorted by name.
func (r *Repository) Entries(dir string) ([]fs.DirEntry, error) {
	return r.listings.Get(dir, func() ([]fs.DirEntry, error) {
		if r.unsaved == nil && r.isPlain(dir, fs.ModeDir) {
			return os.ReadDir(r.Abs(dir))
		}
		return r.Storage.ReadDir(dir)
	})
}

// isPlain reports whether the listings show a name to be of one type, on disk, and reached through no link.
// Such a name cannot lead out of the repository.
func (r *Repository) isPlain(name string, kind fs.FileMode) bool {
	if r.root == nil || name == "." || path.IsAbs(name) {
		return r.root != nil && name == "."
	}
	entry, _ := r.Entry(name)
	if entry == nil || entry.Type() != kind {
		return false
	}
	dir := path.Dir(name)
	return r.plainFolders.Get(dir, func() bool { return r.isPlain(dir, fs.ModeDir) })
}

// Entry returns what its folder's listing says of name, or nil. Letter case counts, whatever the file system.
func (r *Repository) Entry(name string) (fs.DirEntry, error) {
	entries, err := r.Entries(path.Dir(name))
	if index, ok := searchEntries(entries, path.Base(name)); ok {
		return entries[index], nil
	}
	if IsAbsent(err) {
		err = nil
	}
	return nil, err
}

// Has reports whether a folder's listing holds name.
func (r *Repository) Has(name string) bool {
	entry, _ := r.Entry(name)
	return entry != nil
}

// IsAbsent reports whether err says that there is no such file.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENAMETOOLONG)
}

// Presence is what a name leads to.
type Presence int

// The things that a name can lead to.
const (
	Missing Presence = iota
	File
	Folder
	// Outside is reached through ".." or a symbolic link, and is never followed.
	Outside
)

// Lookup follows a clean, relative name one part at a time.
func (r *Repository) Lookup(name string) (Presence, error) {
	if name == "." {
		return Folder, nil
	}
	if name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name) {
		return Outside, nil
	}
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		switch parent, err := r.lookupLast(name[:i]); {
		case parent == File:
			return Missing, nil
		case parent != Folder:
			return parent, err
		}
	}
	return r.lookupLast(name)
}

// lookupLast follows the last part of a name whose folder exists.
func (r *Repository) lookupLast(name string) (Presence, error) {
	entry, err := r.Entry(name)
	if entry == nil {
		return Missing, err
	}
	isDir := entry.IsDir()
	if entry.Type() == fs.ModeSymlink {
		info, err := r.Storage.Stat(name)
		switch {
		case IsAbsent(err):
			return Missing, nil
		case errors.Is(err, fs.ErrPermission):
			return Missing, err
		case err != nil: // os.Root does not export its error for an escape
			return Outside, nil //nolint:nilerr // The error is the answer.
		}
		isDir = info.IsDir()
	}
	if isDir {
		return Folder, nil
	}
	return File, nil
}

// NotCheckedOut reports whether git tracks a missing name without having it on disk:
// it is outside a sparse checkout, or in a submodule that is not there.
func (r *Repository) NotCheckedOut(name string) bool {
	_, sparse := slices.BinarySearch(r.withheld().Sparse, name)
	return sparse || slices.ContainsFunc(r.withheld().Submodules, func(submodule string) bool {
		return Within(submodule, name) && !r.Has(path.Join(submodule, ".git"))
	})
}

// IsSparse reports whether a sparse checkout leaves any file out.
func (r *Repository) IsSparse() bool { return len(r.withheld().Sparse) > 0 }

// SparseUnder lists the files below dir that a sparse checkout leaves out.
func (r *Repository) SparseUnder(dir string) []string {
	sparse := r.withheld().Sparse
	from, _ := slices.BinarySearch(sparse, dir+"/")
	to, _ := slices.BinarySearch(sparse, dir+"0") // the character after "/"
	return sparse[from:to]
}

// Within reports whether name is dir or lies below it.
func Within(dir, name string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}
