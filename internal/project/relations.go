package project

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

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
		slices.ContainsFunc(p.SeriesNames(), func(series string) bool { return slices.ContainsFunc(p.documentedRelations(series), same) })
}

var (
	aboutRelations = pattern.Lazy(`(?i)\brelations?\b`)
	spannedWord    = pattern.Lazy("`\\[?([A-Za-z][\\w.-]*)\\]?`")
)

// Relations returns the standard, configured and documented relations, some perhaps twice.
func (p *Project) Relations() []string {
	relations := slices.Concat(StandardRelations, p.Config.Relations)
	for _, series := range p.SeriesNames() {
		relations = append(relations, p.documentedRelations(series)...)
	}
	return relations
}

func (p *Project) documentedRelations(series string) []string {
	return p.relations.Get(series, func() []string { return p.readRelations(series) })
}

// readRelations collects the code spans of the sections whose heading mentions relations.
// A document that cannot be read is reported when it is scanned or cited.
func (p *Project) readRelations(series string) (relations []string) {
	library := p.workspace.Library
	for _, document := range p.Series(series).Documents {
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
		if aboutRelations().MatchString(section.Title) {
			for _, match := range spannedWord().FindAllSubmatch(page.TextOf(&section), -1) {
				relations = append(relations, string(match[1]))
			}
		}
	}
	return relations
}
