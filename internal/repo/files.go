package repo

import (
	"slices"
)

// Lister is a Storage that knows its own files, as a commit and the index do.
type Lister interface {
	// Files returns every name but those of folders, sorted.
	Files() []string
}

// Files lists, sorted, the files under dir that git tracks or would track. The repository must be in git.
// The result must not be changed.
func (r *Repository) Files(dir string) ([]string, error) {
	return r.files.Get(dir, func() ([]string, error) { return r.listFiles(dir) })
}

func (r *Repository) listFiles(dir string) ([]string, error) {
	if lister, ok := r.Storage.(Lister); ok {
		return slices.DeleteFunc(slices.Clone(lister.Files()), func(name string) bool { return !Within(dir, name) }), nil
	}
	files, err := r.Git.Files(dir)
	for name := range r.unsaved {
		at, listed := slices.BinarySearch(files, name)
		if listed || !Within(dir, name) {
			continue
		}
		// Git refuses to answer for a file in a submodule, which a scan does not enter either.
		if ignored, err := r.Git.Ignores(name); err == nil && !ignored {
			files = slices.Insert(files, at, name)
		}
	}
	return files, err
}

// IsIgnored is false outside git, and where git cannot say.
func (r *Repository) IsIgnored(name string) bool {
	if r.Git == nil {
		return false
	}
	ignored, _ := r.Git.Ignores(name)
	return ignored
}
