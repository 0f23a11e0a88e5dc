package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/cite/search"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// Search is the sections that some words lead to, the best first.
type Search struct {
	Hits       []search.Hit
	Unreadable []error
}

// Search looks for words in the Markdown of the project that the input's first path lies in, and in the documents that it inherits.
// Words that name a document, as "LLP 42" does, give all its sections. The relation by which they would be cited may be empty.
func (e *Engine) Search(words, relation string) (*Search, error) {
	if strings.TrimSpace(words) == "" {
		return nil, errors.New("there are no words to search for")
	}
	dir := e.Names[0]
	if presence, _ := e.Workspace.Lookup(dir); presence == repo.File {
		dir = path.Dir(dir)
	}
	in, err := e.Workspace.ProjectAt(dir)
	if err != nil {
		return nil, err
	}
	if relation != "" && !in.KnowsRelation(relation) {
		return nil, fmt.Errorf("relation %q is not one of this project's: %q", relation, in.Relations())
	}
	if hits := e.sectionsNamed(resolve.Citation{Project: in, Dir: dir}, words); len(hits) > 0 {
		return &Search{Hits: hits}, nil
	}
	selection, err := discover.ForScan.Select(e.Workspace, []string{in.Root})
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(selection.Files, func(name string) bool { return source.KindOf(name) != source.Markdown })
	for _, document := range in.Documents() {
		files = append(files, document.Path)
	}
	slices.Sort(files)
	hits, unreadable := search.Sections(search.Query{Workspace: e.Workspace, Project: in, Files: slices.Compact(files), Words: words})
	return &Search{hits, append(selection.Unreadable, unreadable...)}, e.cancelled()
}

func (e *Engine) sectionsNamed(from resolve.Citation, words string) (hits []search.Hit) {
	cited, err := refmap.ParseTarget(e.Workspace, from, words)
	if err != nil {
		return nil
	}
	for _, name := range cited.Candidates() {
		if page := e.page(name); page != nil {
			hits = append(hits, search.Parts(from.Project, page)...)
		}
	}
	return hits
}
