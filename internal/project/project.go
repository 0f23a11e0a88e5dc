// Package project finds the repository and, for each file in it, the project whose documents and settings apply.
package project

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/repo"
)

// The series that need no configuration.
const (
	LLP = corpus.LLP
	ADR = corpus.ADR
	RFC = corpus.RFC
)

// LLPFolder marks a project root if it holds a numbered document.
const LLPFolder = "llp"

// Project is a folder with its own documents or settings.
type Project struct {
	// Root is relative to the repository's top.
	Root    string
	Config  *config.Config
	Grammar *annotation.Grammar
	// Configured holds the series' folders that a configuration names, here or in the projects around.
	Configured []SeriesFolder

	workspace *Workspace
	// outer is the project around this one, or nil.
	outer     *Project
	series    memo.Map[string, *corpus.Series]
	relations memo.Map[string, []string]
}

// SeriesFolder is one entry under "series" in a configuration. Its paths are relative to the repository's top.
type SeriesFolder struct{ Series, Path, ConfigFile string }

// Workspace is a repository and the projects in it. It serves one run, and is safe for concurrent use.
type Workspace struct {
	*repo.Repository
	Library *corpus.Library

	projects  memo.Fallible[string, *Project]
	notCloned memo.Map[string, string]
	listings  memo.Fallible[string, []string]
}

// NewWorkspace returns the workspace of a repository.
func NewWorkspace(repository *repo.Repository) *Workspace {
	return &Workspace{Repository: repository, Library: corpus.NewLibrary(repository)}
}

// ProjectAt returns the project that the files in dir belong to. It fails on a bad configuration.
//
// @ref LLP 0003#projects [implements]: the nearest root wins, and inherits what it lacks
func (w *Workspace) ProjectAt(dir string) (*Project, error) {
	return w.projects.Get(dir, func() (*Project, error) {
		if misnamed := path.Join(dir, config.MisspeltName); w.Has(misnamed) {
			return nil, fmt.Errorf("%s would not be read; name it %s", misnamed, config.FileName)
		}
		if dir == "." || w.Has(path.Join(dir, ".git")) {
			return w.load(dir, nil)
		}
		outer, err := w.ProjectAt(path.Dir(dir))
		if err != nil || !isRoot(w.Repository, dir) {
			return outer, err
		}
		return w.load(dir, outer)
	})
}

// ProjectOf is ProjectAt for the folder of a file.
func (w *Workspace) ProjectOf(file string) (*Project, error) { return w.ProjectAt(path.Dir(file)) }

func isRoot(repository *repo.Repository, dir string) bool {
	return repository.Has(path.Join(dir, config.FileName)) || holdsDocuments(repository, dir)
}

func holdsDocuments(repository *repo.Repository, dir string) bool {
	folder := path.Join(dir, LLPFolder)
	return repository.Has(folder) && len(corpus.Load(repository, corpus.Layout{Name: LLP, Homes: []corpus.Home{{Path: folder}}}, nil).Documents) > 0
}

func (w *Workspace) load(root string, outer *Project) (*Project, error) {
	project := &Project{Root: root, Config: &config.Config{}, workspace: w, outer: outer}
	if name := path.Join(root, config.FileName); w.Has(name) {
		file, err := w.Read(name)
		if err == nil {
			project.Config, err = config.Parse(file)
		}
		if err != nil {
			return nil, err
		}
	}
	if outer != nil {
		project.Config.Inherit(outer.Config)
		project.Configured = slices.Clone(outer.Configured)
	}
	for _, name := range slices.Sorted(maps.Keys(project.Config.Series)) {
		for _, folder := range project.Config.Series[name] {
			project.Configured = append(project.Configured, SeriesFolder{string(name), string(folder), path.Join(root, config.FileName)})
		}
	}
	project.Grammar = project.newGrammar()
	return project, nil
}
