package lineage

import (
	"maps"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
)

// claimsIn lists, by number, the names under which a file has ever claimed one of a series.
func (t *Tracer) claimsIn(series *corpus.Series) map[string][]string {
	return t.claims.Get(series, func() map[string][]string {
		return claimsAmong(series, slices.Concat(slices.Collect(maps.Keys(t.log().byPath)), slices.Collect(maps.Keys(t.uncommitted().byFrom))))
	})
}

// committedClaims is claimsIn without a look at the working tree.
func (t *Tracer) committedClaims(series *corpus.Series) map[string][]string {
	return t.loggedClaims.Get(series, func() map[string][]string { return claimsAmong(series, slices.Collect(maps.Keys(t.log().byPath))) })
}

func claimsAmong(series *corpus.Series, names []string) map[string][]string {
	slices.Sort(names)
	claims := map[string][]string{}
	for _, name := range slices.Compact(names) {
		if document, ok := series.Claim(name); ok {
			claims[document.Target.Name] = append(claims[document.Target.Name], name)
		}
	}
	return claims
}

// namesOf lists the names that a number has ever had, less those of other owners than the one that it means in a folder.
func (t *Tracer) namesOf(series *corpus.Series, number, dir string) []string {
	return slices.DeleteFunc(slices.Clone(t.claimsIn(series)[number]), func(name string) bool {
		document, _ := series.Claim(name)
		return !series.MayMean(document, dir)
	})
}

// FormerClaimant is a document that once had a number.
type FormerClaimant struct {
	MissingFile
	// Page is how it read when it last had it.
	Page *markdown.Index
}

// FormerClaimants lists the files that have given up a number of a series, as it is cited from a folder.
func (t *Tracer) FormerClaimants(series *corpus.Series, number, dir string) []FormerClaimant {
	var former []FormerClaimant
	for _, name := range t.namesOf(series, number, dir) {
		for _, departure := range t.departuresFrom(name) {
			former = append(former, FormerClaimant{t.follow(departure), t.page(departure.Before)})
		}
	}
	return former
}

// Titled returns the documents that have a title.
func (t *Tracer) Titled(series *corpus.Series, title string) []*corpus.Document {
	return t.index(series).byTitle[strings.ToLower(title)]
}

// seriesIndex holds the documents of a series by what outlasts a change of number.
type seriesIndex struct{ byTitle, bySlug map[string][]*corpus.Document }

func (t *Tracer) index(series *corpus.Series) seriesIndex {
	return t.indexes.Get(series, func() seriesIndex {
		byTitle, bySlug := map[string][]*corpus.Document{}, map[string][]*corpus.Document{}
		for _, document := range series.Documents {
			slug := corpus.Slug(document.Path)
			bySlug[slug] = append(bySlug[slug], document)
			if page, err := t.workspace.Library.Page(document.Path); err == nil {
				_, words := corpus.SplitTitle(page.Title(), series.Name)
				title := strings.ToLower(words)
				byTitle[title] = append(byTitle[title], document)
			}
		}
		delete(byTitle, "")
		return seriesIndex{byTitle, bySlug}
	})
}
