package engine

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/skills"
)

// stage is a part of a check that can be repeated alone.
type stage int

const (
	referenceStage stage = iota
	documentStage
	skillStage
	stageCount
)

// index is what a session remembers of its last check. Its names are relative to the repository's top.
type index struct {
	// repository reads nothing itself: it holds the folder and git open.
	repository *repo.Repository
	root       string
	// selected holds the files that a scan reads, sorted, and passedOver some that it is known not to.
	selected   []string
	passedOver map[string]bool
	// unsaved holds the files that were only in the overlay, and so unknown to git.
	unsaved map[string]bool
	// projectRoots are those of the selected files.
	projectRoots []string
	hasSkills    bool
	// documents holds every numbered document, with the relations that it defines.
	documents map[string][]string
	findings  [stageCount]map[string][]check.Finding
	citations citations
	folders   folders
}

func newIndex(e *Engine) *index {
	x := &index{
		repository: e.disk.Afresh(e.Workspace.Context()), root: e.Names[0],
		unsaved: map[string]bool{}, documents: map[string][]string{},
		findings:  [stageCount]map[string][]check.Finding{referenceStage: {}},
		citations: newCitations(), folders: folders{known: map[string]bool{}},
	}
	for abs := range e.input.Overlay {
		if name, inside := x.repository.Name(abs); inside && !x.onDisk(name) {
			x.unsaved[name] = true
		}
	}
	return x
}

func (e *Engine) sessionChecker() *check.Checker {
	return check.New(e.Workspace, check.Options{Backends: e.input.Backends, KeepReferences: true})
}

// scan fills an empty index.
func (x *index) scan(e *Engine) (Update, error) {
	selection, err := discover.ForScan.Select(e.Workspace, e.Names)
	if err != nil {
		return Update{}, err
	}
	x.selected = selection.Files
	update := Update{Whole: true, Unreadable: selection.Unreadable}
	projects, err := x.checkFiles(e, x.selected, &update)
	if err != nil {
		return Update{}, err
	}
	for _, in := range projects {
		x.projectRoots = append(x.projectRoots, in.Root)
		x.hasSkills = x.hasSkills || in.Config.Skills != nil
		for _, document := range in.Documents() {
			x.documents[document.Path] = project.RelationsIn(e.Workspace.Library, document.Path)
		}
	}
	if git := e.Workspace.Git; git != nil && git.TooOld() != nil {
		update.Unreadable = append(update.Unreadable, git.TooOld())
	}
	err = x.checkProjects(e, true, &update)
	x.addFolders(e, projects, selection.Skipped)
	update.Folders = x.folders.takeNew(x.repository)
	return update, err
}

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

func (x *index) onDisk(name string) bool {
	_, err := x.repository.Storage.Stat(name)
	return err == nil
}

// checkFiles replaces what is known of some files, which are sorted, and returns their projects.
func (x *index) checkFiles(e *Engine, names []string, update *Update) ([]*project.Project, error) {
	// A reference is many times the size of what is kept of it, so only so many files' are held at once.
	const batchSize = 4096
	var projects []*project.Project
	checker, findings := e.sessionChecker(), x.findings[referenceStage]
	for batch := range slices.Chunk(names, batchSize) {
		result, err := checker.Files(batch)
		if err != nil {
			return nil, err
		}
		for _, name := range batch {
			delete(findings, name)
			x.citations.remove(name)
			if !update.Whole {
				update.Files = append(update.Files, x.repository.Abs(name))
			}
		}
		for _, found := range result.Findings {
			findings[found.File] = append(findings[found.File], found)
		}
		for _, cited := range x.citations.add(e.Workspace, result.References) {
			x.folders.add(path.Dir(cited))
		}
		update.Unreadable = append(update.Unreadable, result.Unreadable...)
		projects = append(projects, result.Projects...)
	}
	slices.SortFunc(projects, func(a, b *project.Project) int { return strings.Compare(a.Root, b.Root) })
	return slices.Compact(projects), nil
}

// checkProjects repeats the checks that are not of one file: those of skills, and perhaps those of documents.
func (x *index) checkProjects(e *Engine, documents bool, update *Update) error {
	if !documents && !x.hasSkills {
		return nil
	}
	var projects []*project.Project
	for _, root := range x.projectRoots {
		in, err := e.Workspace.ProjectAt(root)
		if err != nil {
			return err
		}
		projects = append(projects, in)
	}
	checker := e.sessionChecker()
	if documents {
		x.replace(documentStage, checker.Documents(projects), update)
	}
	result := &check.Result{Projects: projects}
	err := skills.AddFindings(result, checker, e.Workspace, e.Names)
	x.replace(skillStage, result, update)
	return err
}

func (x *index) replace(of stage, result *check.Result, update *Update) {
	for name := range x.findings[of] {
		update.Files = append(update.Files, x.repository.Abs(name))
	}
	x.findings[of] = map[string][]check.Finding{}
	for _, found := range result.Findings {
		x.findings[of][found.File] = append(x.findings[of][found.File], found)
		update.Files = append(update.Files, x.repository.Abs(found.File))
	}
	update.Unreadable = append(update.Unreadable, result.Unreadable...)
}
