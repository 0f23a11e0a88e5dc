package engine

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

// folders are those in which a change may alter a session's findings. Some may not exist.
type folders struct {
	known map[string]bool
	// added holds those that the session has not yet reported.
	added []string
}

// add notes a folder and those above it.
func (f *folders) add(dir string) {
	for ; !f.known[dir] && filepath.IsLocal(dir); dir = path.Dir(dir) {
		f.known[dir] = true
		f.added = append(f.added, dir)
	}
}

// takeNew returns the absolute paths of the folders added since the last call. The first call adds git's own.
func (f *folders) takeNew(repository *repo.Repository) (paths []string) {
	if repository.Git != nil && len(f.added) == len(f.known) {
		for _, file := range repository.Git.StateFiles() {
			paths = append(paths, filepath.Dir(file))
		}
	}
	for _, dir := range f.added {
		paths = append(paths, repository.Abs(dir))
	}
	f.added = nil
	return paths
}

// addFolders notes where a file that a scan reads is, or could appear.
func (x *index) addFolders(e *Engine, projects []*project.Project, skipped []string) {
	x.folders.add(x.root)
	for _, name := range x.selected {
		x.folders.add(path.Dir(name))
	}
	for name := range x.documents {
		x.folders.add(path.Dir(name))
	}
	for _, in := range projects {
		for _, series := range in.SeriesNames() {
			for _, folder := range in.Sought(series) {
				x.folders.add(folder)
				for _, overlay := range corpus.Overlays {
					x.folders.add(path.Join(folder, overlay))
				}
			}
		}
	}
	for i := 0; i < len(x.folders.added); i++ { //nolint:intrange // The list grows as it is walked.
		dir := x.folders.added[i]
		if !repo.Within(x.root, dir) || slices.ContainsFunc(skipped, func(folder string) bool { return repo.Within(folder, dir) }) {
			continue
		}
		entries, _ := e.Workspace.Entries(dir) // the scan has reported one that cannot be listed
		for _, entry := range entries {
			if !entry.IsDir() || entry.Name() == ".git" {
				continue
			}
			if name := path.Join(dir, entry.Name()); !x.folders.known[name] && !slices.Contains(skipped, name) && mayFill(e.Workspace, name) {
				x.folders.add(name)
			}
		}
	}
}

// mayFill reports whether a new file would be read in a folder where none is now.
func mayFill(workspace *project.Workspace, dir string) bool {
	if workspace.Git != nil {
		return !workspace.Has(path.Join(dir, ".git")) && !workspace.IsIgnored(dir)
	}
	entries, _ := workspace.Entries(dir)
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
}
