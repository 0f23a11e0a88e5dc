package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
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
	findings  [stageCount]map[string][]*check.Finding
	citations citations
	folders   folders
}

func newIndex(e *Engine) *index {
	x := &index{
		repository: e.disk.Afresh(e.Workspace.Context()), root: e.Names[0],
		unsaved: map[string]bool{}, documents: map[string][]string{},
		findings:  [stageCount]map[string][]*check.Finding{referenceStage: {}},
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
	x.findings[of] = map[string][]*check.Finding{}
	for _, found := range result.Findings {
		x.findings[of][found.File] = append(x.findings[of][found.File], found)
		update.Files = append(update.Files, x.repository.Abs(found.File))
	}
	update.Unreadable = append(update.Unreadable, result.Unreadable...)
}
