package htmlreport

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

const (
	// quoteLimit is how many lines of a cited section the page holds. More would push its code out of sight.
	quoteLimit = 24
	// openingBudget is shared among the sections that nothing cites, of which the page holds the first lines.
	openingBudget                        = 30_000
	fewestOpeningLines, mostOpeningLines = 1, 6
)

// documentEntry is a row of the map.
type documentEntry struct {
	Key     string `json:"key"`
	Name    string `json:"name"`
	Title   string `json:"title"`
	Path    string `json:"path"`
	Retired string `json:"retired,omitempty"`
	Missing bool   `json:"missing,omitzero"`
	// Rivals are the keys of the other documents that claim its number.
	Rivals []string `json:"rivals,omitempty"`
	// Sections start with the document as a whole.
	Sections []sectionEntry `json:"sections"`
}

type sectionEntry struct {
	Anchor   string   `json:"anchor"`
	Aliases  []string `json:"aliases,omitempty"`
	Title    string   `json:"title"`
	Depth    int      `json:"depth"`
	Total    int      `json:"total"`
	Unknown  bool     `json:"unknown,omitzero"`
	Untested bool     `json:"untested,omitzero"`
}

// sectionText is what the page unpacks for each section when a document is opened.
type sectionText struct {
	Prose []prose `json:"prose,omitempty"`
	// Omitted lines start at line Rest.
	Omitted   int             `json:"omitted,omitzero"`
	Rest      int             `json:"rest,omitzero"`
	Trouble   string          `json:"trouble,omitempty"`
	Citations []citationEntry `json:"citations,omitempty"`
}

type citationEntry struct {
	located
	Relation string        `json:"relation,omitempty"`
	Gloss    string        `json:"gloss,omitempty"`
	Severity rule.Severity `json:"severity,omitzero"`
}

// keyOf names a document in the page's address.
func keyOf(document *refmap.Referent) string {
	return inert.Line(cmp.Or(document.Path, document.Target.String()))
}

// writeDocuments writes a chunk for each document, and returns the map of them all.
func writeDocuments(chunks *chunkWriter, sources sources, documents []*refmap.Referent) []documentEntry {
	sections := 1
	for _, document := range documents {
		sections += len(document.Sections)
	}
	openingLines := min(max(openingBudget/sections, fewestOpeningLines), mostOpeningLines)
	entries := make([]documentEntry, len(documents))
	chunks.writeEach(len(documents), func(i int, to *chunkWriter) {
		entries[i] = newDocumentEntry(documents[i])
		to.write("document-"+strconv.Itoa(i), sources.sectionTexts(documents[i], openingLines))
	})
	return entries
}

func newDocumentEntry(document *refmap.Referent) documentEntry {
	entry := documentEntry{
		Key: keyOf(document), Name: inert.Line(document.Name()), Title: inert.Line(document.Title()),
		Path: inert.Line(document.Path), Missing: document.Missing(), Rivals: inert.Lines(document.Rivals),
	}
	if document.Retired() {
		entry.Retired = document.Status()
	}
	aliases := document.Aliases()
	for index, section := range document.Sections {
		entry.Sections = append(entry.Sections, sectionEntry{
			Anchor: inert.Line(section.Anchor), Aliases: inert.Lines(aliases[index]), Title: cmp.Or(inert.Line(section.Heading()), entry.Name),
			Depth: section.Depth, Total: section.Total, Unknown: section.Unknown, Untested: section.Untested(),
		})
	}
	return entry
}

func (s sources) sectionTexts(document *refmap.Referent, openingLines int) []sectionText {
	texts := make([]sectionText, len(document.Sections))
	quote, opening := document.Quoter(quoteLimit), document.Opener(openingLines)
	var labels linkLabels
	if document.Page != nil {
		labels = linkLabelsIn(document.Page.Text)
	}
	for index, section := range document.Sections {
		text, read := &texts[index], opening
		if len(section.References) > 0 {
			trouble, _ := section.Trouble()
			text.Trouble, text.Citations, read = inert.Line(trouble), s.citations(section), quote
		}
		quoted := read(index)
		text.Prose, text.Omitted, text.Rest = proseOf(quoted.Lines, labels), quoted.Omitted, quoted.Rest
	}
	return texts
}

func (s sources) citations(section *refmap.Section) (entries []citationEntry) {
	for _, reference := range slices.Concat(section.ByRelation()...) {
		entries = append(entries, citationEntry{
			s.locate(reference.Place, report.Citer(reference)), refmap.RelationOf(reference), inert.Line(reference.Gloss), reference.Worst,
		})
	}
	return entries
}
