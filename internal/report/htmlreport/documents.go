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

// quoteLimit is how many lines of a cited section the page holds. More would push its code out of sight.
const quoteLimit = 24

// documentEntry is a row of the map.
type documentEntry struct {
	Key     string `json:"key"`
	Name    string `json:"name"`
	Title   string `json:"title"`
	Path    string `json:"path"`
	Retired string `json:"retired,omitempty"`
	Missing bool   `json:"missing,omitzero"`
	// Sections start with the document as a whole.
	Sections []sectionEntry `json:"sections"`
}

type sectionEntry struct {
	Anchor   string `json:"anchor"`
	Title    string `json:"title"`
	Depth    int    `json:"depth"`
	Total    int    `json:"total"`
	Unknown  bool   `json:"unknown,omitzero"`
	Untested bool   `json:"untested,omitzero"`
}

// citedSection is what the page unpacks when a document is opened.
type citedSection struct {
	Index     int             `json:"index"`
	Prose     []prose         `json:"prose"`
	Line      int             `json:"line"`
	Omitted   int             `json:"omitted,omitzero"`
	Trouble   string          `json:"trouble,omitempty"`
	Citations []citationEntry `json:"citations"`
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

// writeDocuments writes a chunk for each document that is cited, and returns the map of them all.
func writeDocuments(chunks *chunkWriter, sources sources, documents []*refmap.Referent) []documentEntry {
	entries := make([]documentEntry, len(documents))
	for i, document := range documents {
		entry := documentEntry{
			Key: keyOf(document), Name: inert.Line(document.Target.String()), Title: inert.Line(document.Title()),
			Path: inert.Line(document.Path), Missing: document.Missing(),
		}
		if document.Retired() {
			entry.Retired = document.Status()
		}
		var cited []citedSection
		quote := document.Quoter(quoteLimit)
		for index, section := range document.Sections {
			entry.Sections = append(entry.Sections, sectionEntry{
				inert.Line(section.Anchor), cmp.Or(inert.Line(section.Heading()), entry.Name), section.Depth, section.Total, section.Unknown, section.Untested(),
			})
			if len(section.References) > 0 {
				text := quote(index)
				trouble, _ := section.Trouble()
				cited = append(cited, citedSection{index, proseOf(text.Lines), text.Line, text.Omitted, inert.Line(trouble), sources.citations(section)})
			}
		}
		entries[i] = entry
		if cited != nil {
			chunks.write("document-"+strconv.Itoa(i), cited)
		}
	}
	return entries
}

func (s sources) citations(section *refmap.Section) (entries []citationEntry) {
	for _, reference := range slices.Concat(section.ByRelation()...) {
		entries = append(entries, citationEntry{
			s.locate(reference.Place, report.Citer(reference)), refmap.RelationOf(reference), inert.Line(reference.Gloss), reference.Worst,
		})
	}
	return entries
}
