package engine

import (
	"errors"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
)

// errRescan says that a change may matter to any file.
var errRescan = errors.New("everything must be checked again")

// update checks again what some changed paths may affect.
func (x *index) update(e *Engine, changed []string) (Update, error) {
	names, err := x.namesOf(changed)
	if err != nil || len(names) == 0 {
		return Update{}, err
	}
	stale, documentChanged, mayBeNew := map[string]bool{}, false, false
	for name := range names {
		_, selected := slices.BinarySearch(x.selected, name)
		relations, isDocument := x.documents[name]
		switch {
		case (selected || isDocument) && !isRegular(e.Workspace, name),
			selected && x.unsaved[name] == x.onDisk(name),
			isDocument && !slices.Equal(relations, project.RelationsIn(e.Workspace.Library, name)),
			!selected && !isDocument && x.mayChangeSelection(e, name):
			return Update{}, errRescan
		case selected:
			stale[name] = true
		case !isDocument:
			mayBeNew = true
		}
		documentChanged = documentChanged || isDocument || slices.Contains(corpus.Overlays, path.Base(path.Dir(name)))
	}
	x.citations.addAffected(stale, e.Workspace, names, mayBeNew)
	var update Update
	if _, err := x.checkFiles(e, sortedKeys(stale), &update); err != nil {
		return Update{}, err
	}
	err = x.checkProjects(e, documentChanged, &update)
	update.Folders = x.folders.takeNew(x.repository)
	return update, err
}

// namesOf returns the names of those paths that lie in the work tree.
func (x *index) namesOf(paths []string) (map[string]bool, error) {
	var state []string
	if git := x.repository.Git; git != nil {
		state = git.StateFiles()
	}
	names := map[string]bool{}
	for _, abs := range paths {
		name, inside := x.repository.Name(abs)
		switch {
		case slices.Contains(state, abs), inside && (IsSetting(name) || path.Base(path.Dir(name)) == ".beads"):
			return nil, errRescan
		case inside && !repo.Within(".git", name), name == ".git" && state == nil:
			names[name] = true
		}
	}
	return names, nil
}

func isRegular(workspace *project.Workspace, name string) bool {
	entry, _ := workspace.Entry(name)
	return entry != nil && entry.Type().IsRegular()
}

// mayChangeSelection is asked about a name that the last scan did not read. It is false for an editor's swap file or a build's output.
func (x *index) mayChangeSelection(e *Engine, name string) bool {
	if x.folders.known[name] {
		return true
	}
	if !e.Workspace.Has(name) {
		return false
	}
	if x.passedOver[name] && isRegular(e.Workspace, name) {
		return false
	}
	if !isRegular(e.Workspace, name) || x.mayBeDocument(e, name) {
		return true
	}
	if !repo.Within(x.root, name) || e.Workspace.IsIgnored(name) {
		return false
	}
	kept, err := discover.ForScan.Among(e.Workspace, x.root, []string{name})
	return err != nil || len(kept) > 0
}

func (x *index) mayBeDocument(e *Engine, name string) bool {
	return slices.ContainsFunc(x.projectRoots, func(root string) bool {
		in, err := e.Workspace.ProjectAt(root)
		return err != nil || in.DocumentAt(name) != nil
	})
}

// regularFiles returns the names of those paths that are regular files.
func regularFiles(workspace *project.Workspace, paths []string) map[string]bool {
	names := map[string]bool{}
	for _, abs := range paths {
		if name, inside := workspace.Name(abs); inside && isRegular(workspace, name) {
			names[name] = true
		}
	}
	return names
}
