package project

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/repo"
)

// defaultFolders are read even where git ignores them or a configuration around names others.
var defaultFolders = map[string][]string{
	LLP: {LLPFolder},
	ADR: {"docs/adr", "doc/adr", "docs/adrs", "docs/decisions", "adr"},
}

func (p *Project) newGrammar() *annotation.Grammar {
	grammar := &annotation.Grammar{Series: []string{ADR, LLP}, Shorthands: slices.Sorted(maps.Keys(p.Config.Shorthands))}
	for _, folder := range p.Configured {
		grammar.Series = append(grammar.Series, folder.Series)
	}
	slices.Sort(grammar.Series)
	grammar.Series = slices.Compact(grammar.Series)
	if !slices.Contains(grammar.Series, RFC) {
		grammar.Optional = []string{RFC}
		grammar.Exists = func(name string) bool { return len(p.Series(name).Documents) > 0 }
	}
	return grammar
}

// SeriesNames lists the series that the project may have, and last those that take a search.
func (p *Project) SeriesNames() []string {
	var known, sought []string
	for _, name := range slices.Concat(p.Grammar.Series, p.Grammar.Optional) {
		if p.Searches(name) {
			sought = append(sought, name)
		} else {
			known = append(known, name)
		}
	}
	return append(known, sought...)
}

// HasSeries reports whether a name in capitals is one of the project's series.
func (p *Project) HasSeries(name string) bool {
	return slices.Contains(p.Grammar.Series, name) || slices.Contains(p.Grammar.Optional, name) && p.Grammar.Exists(name)
}

// Searches reports whether a series is found among all the project's files, rather than in folders that are known.
func (p *Project) Searches(series string) bool {
	return (series == ADR || series == RFC) && !slices.ContainsFunc(p.Configured, func(folder SeriesFolder) bool { return folder.Series == series })
}

// Series returns a series by its name in capitals. It has no documents if the project has no such series.
//
// @ref LLP 0003#finding-documents [implements]: a series is sought only when something asks for it
func (p *Project) Series(name string) *corpus.Series {
	return p.series.Get(name, func() *corpus.Series {
		own := p.loadSeries(name)
		if p.outer == nil || own.Configured || len(own.Documents) > 0 {
			return own
		}
		return p.outer.Series(name)
	})
}

func (p *Project) loadSeries(name string) *corpus.Series {
	layout := corpus.Layout{Name: name, Root: p.Root}
	for _, folder := range p.Configured {
		if folder.Series == name && path.Dir(folder.ConfigFile) == p.Root {
			layout.Homes, layout.Configured = append(layout.Homes, corpus.Home{Path: folder.Path, Owner: p.Root}), true
		}
	}
	if layout.Configured {
		return corpus.Load(p.workspace.Repository, layout, nil)
	}
	for _, folder := range defaultFolders[name] {
		layout.Homes = append(layout.Homes, corpus.Home{Path: path.Join(p.Root, folder), Owner: p.Root})
	}
	if !p.Searches(name) {
		return corpus.Load(p.workspace.Repository, layout, nil)
	}
	files, err := p.workspace.filesOf(p.Root)
	layout.Homes = append(layout.Homes, p.markedHomes(name, files)...)
	layout.Admits = func(document *corpus.Document) bool {
		return p.owns(document.Owner) && !p.isInOtherSeries(document.Path)
	}
	series := corpus.Load(p.workspace.Repository, layout, files)
	series.Err = cmp.Or(series.Err, err)
	return series
}

// owns is false of a folder in a nested project.
func (p *Project) owns(dir string) bool {
	in, _ := p.workspace.ProjectAt(dir) // a scan of that folder reports its bad configuration
	return in == p
}

func (p *Project) isInOtherSeries(name string) bool {
	return repo.Within(path.Join(p.Root, LLPFolder), name) ||
		slices.ContainsFunc(p.Configured, func(folder SeriesFolder) bool { return repo.Within(folder.Path, name) })
}

// filesOf lists the files of a project that are not ignored.
func (w *Workspace) filesOf(root string) ([]string, error) {
	return w.listings.Get(root, func() ([]string, error) {
		if w.Git != nil {
			// Git lists nothing in a folder that it ignores, and one entry for a nested repository.
			if files, err := w.Files(root); err == nil && len(files) > 1 {
				return files, nil
			}
		}
		files, unreadable := w.Walk(root, func(dir string) bool { return !corpus.IsForeignFolder(path.Base(dir)) })
		if len(unreadable) == 0 {
			return files, nil
		}
		first := slices.Min(slices.Collect(maps.Keys(unreadable)))
		return files, repo.Unreadable(first, unreadable[first])
	})
}

// Sought returns the folders in which a series was looked for, here and in the projects around.
func (p *Project) Sought(name string) []string {
	series := p.Series(name)
	if p.outer == nil || series.Configured && series.Root == p.Root {
		return series.Sought
	}
	var own []string
	for _, folder := range defaultFolders[name] {
		own = append(own, path.Join(p.Root, folder))
	}
	if series.Root == p.Root {
		own = series.Sought
	}
	return slices.Concat(own, p.outer.Sought(name))
}

// Documents returns the documents of every series, in order.
func (p *Project) Documents() []*corpus.Document {
	var documents []*corpus.Document
	for _, name := range slices.Sorted(slices.Values(p.SeriesNames())) {
		documents = append(documents, p.Series(name).Documents...)
	}
	return documents
}

// Meant returns the documents that a target may mean in a folder. Only a number means any.
func (p *Project) Meant(target annotation.Target, dir string) []*corpus.Document {
	if target.Kind != annotation.Numbered {
		return nil
	}
	return p.Series(target.Series).Meant(target.Name, dir)
}

// MayMean is false of a document whose number, in a folder, means only others.
func (p *Project) MayMean(document *corpus.Document, dir string) bool {
	return slices.Contains(p.Meant(document.Target, dir), document)
}

// DocumentAt returns the numbered document with this path, or nil.
func (p *Project) DocumentAt(name string) *corpus.Document {
	for _, series := range p.SeriesNames() {
		if !corpus.MayClaim(series, name) {
			continue
		}
		if document := p.Series(series).At(name); document != nil {
			return document
		}
	}
	return nil
}

// DocumentIn returns the document whose number a folder bears, or nil.
func (p *Project) DocumentIn(folder string) *corpus.Document {
	if !strings.ContainsFunc(path.Base(folder), unicode.IsDigit) {
		return nil
	}
	entries, _ := p.workspace.Entries(folder) // a file has none
	for _, entry := range entries {
		if document := p.DocumentAt(path.Join(folder, entry.Name())); document != nil && document.Folder() != folder {
			return document
		}
	}
	return nil
}

// Spell writes a target, and its anchor if there is one, as the project writes its numbers: "ADR-029" for "ADR 0029".
func (p *Project) Spell(target annotation.Target, anchor string) string {
	name := target.String()
	if target.Kind == annotation.Numbered {
		name = p.Series(target.Series).Spell(target)
	}
	return annotation.WithAnchor(name, anchor)
}
