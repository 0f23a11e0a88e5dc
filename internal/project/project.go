// Package project finds the repository and, for each file in it, the project whose documents and settings apply.
package project

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/repo"
)

// The series that need no configuration.
const (
	LLP = "LLP"
	ADR = "ADR"
)

// LLPFolder marks a project root if it holds a numbered document.
const LLPFolder = "llp"

var defaultFolders = map[string][]string{
	LLP: {LLPFolder},
	ADR: {"docs/adr", "doc/adr", "docs/adrs", "docs/decisions", "adr"},
}

// Project is a folder with its own documents or settings.
type Project struct {
	// Root is relative to the repository's top.
	Root    string
	Config  *config.Config
	Grammar *annotation.Grammar
	// Series holds every series that can be cited, by name; some may have no folder.
	Series map[string]*corpus.Series
	// Sought holds, for each series, the folders in which it was looked for here and in the projects around.
	Sought map[string][]string
	// Configured holds the series' folders that a configuration names, here or in the projects around.
	Configured []SeriesFolder

	documentedRelations func() []string
}

// SeriesFolder is one entry under "series" in a configuration. Its paths are relative to the repository's top.
type SeriesFolder struct{ Series, Path, ConfigFile string }

// Workspace is a repository and the projects in it. It serves one run, and is safe for concurrent use.
type Workspace struct {
	*repo.Repository
	Library *corpus.Library

	projects  memo.Fallible[string, *Project]
	notCloned memo.Map[string, string]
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

func isRoot(repository *repo.Repository, dir string) bool {
	return repository.Has(path.Join(dir, config.FileName)) || holdsDocuments(repository, dir)
}

func holdsDocuments(repository *repo.Repository, dir string) bool {
	folder := path.Join(dir, LLPFolder)
	return repository.Has(folder) && len(corpus.Load(repository, LLP, []string{folder}).Documents) > 0
}

func (w *Workspace) load(root string, outer *Project) (*Project, error) {
	project := &Project{Root: root, Config: &config.Config{}, Series: map[string]*corpus.Series{}, Sought: map[string][]string{}}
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
		maps.Copy(project.Series, outer.Series)
		maps.Copy(project.Sought, outer.Sought)
		project.Configured = slices.Clone(outer.Configured)
	}
	for name, defaults := range defaultFolders {
		if _, configured := project.Config.Series[config.SeriesName(name)]; configured {
			continue
		}
		folders := make([]string, len(defaults))
		for i, folder := range defaults {
			folders[i] = path.Join(root, folder)
		}
		project.Sought[name] = slices.Concat(folders, project.Sought[name])
		if series := corpus.Load(w.Repository, name, folders); outer == nil || len(series.Documents) > 0 {
			project.Series[name] = series
		}
	}
	for name, configured := range project.Config.Series {
		folders := make([]string, len(configured))
		for i, folder := range configured {
			folders[i] = string(folder)
			project.Configured = append(project.Configured, SeriesFolder{string(name), folders[i], path.Join(root, config.FileName)})
		}
		project.Series[string(name)], project.Sought[string(name)] = corpus.Load(w.Repository, string(name), folders), folders
	}
	project.Grammar = &annotation.Grammar{
		Series:     slices.Sorted(maps.Keys(project.Series)),
		Shorthands: slices.Sorted(maps.Keys(project.Config.Shorthands)),
	}
	project.documentedRelations = sync.OnceValue(func() []string { return project.readRelations(w.Library) })
	return project, nil
}

// Documents returns the documents of every series, in order.
func (p *Project) Documents() []*corpus.Document {
	var documents []*corpus.Document
	for _, name := range p.Grammar.Series {
		documents = append(documents, p.Series[name].Documents...)
	}
	return documents
}

// DocumentAt returns the numbered document with this path, or nil.
func (p *Project) DocumentAt(name string) *corpus.Document {
	for _, series := range p.Grammar.Series {
		if document := p.Series[series].At(name); document != nil {
			return document
		}
	}
	return nil
}

// The relations that the rules and views act on.
const (
	Implements = "implements"
	Tests      = "tests"
)

// StandardRelations are known in every project.
var StandardRelations = []string{Implements, "constrained-by", Tests, "explains"}

// KnowsRelation reports whether a relation is standard, configured or documented.
func (p *Project) KnowsRelation(relation string) bool {
	same := func(known string) bool { return strings.EqualFold(known, relation) }
	return slices.ContainsFunc(StandardRelations, same) || slices.ContainsFunc(p.Config.Relations, same) ||
		slices.ContainsFunc(p.documentedRelations(), same)
}

var (
	aboutRelations = regexp.MustCompile(`(?i)\brelations?\b`)
	spannedWord    = regexp.MustCompile("`\\[?([A-Za-z][\\w.-]*)\\]?`")
)

// Relations returns the standard, configured and documented relations, some perhaps twice.
func (p *Project) Relations() []string {
	return slices.Concat(StandardRelations, p.Config.Relations, p.documentedRelations())
}

func (p *Project) readRelations(library *corpus.Library) (relations []string) {
	for _, document := range p.Documents() {
		relations = append(relations, RelationsIn(library, document.Path)...)
	}
	return relations
}

// RelationsIn collects the code spans of a document's sections whose heading mentions relations.
// A document that cannot be read is reported when it is scanned or cited.
func RelationsIn(library *corpus.Library, name string) (relations []string) {
	if text, _ := library.Text(name); !bytes.Contains(text, []byte("lation")) && !bytes.Contains(text, []byte("LATION")) {
		return nil
	}
	page, err := library.Page(name)
	if err != nil {
		return nil
	}
	for _, section := range page.Sections {
		if aboutRelations.MatchString(section.Title) {
			for _, match := range spannedWord.FindAllSubmatch(page.TextOf(&section), -1) {
				relations = append(relations, string(match[1]))
			}
		}
	}
	return relations
}
