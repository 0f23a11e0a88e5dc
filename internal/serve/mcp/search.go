package mcp

import (
	"strings"

	"github.com/refcheck/ref-check/internal/cite/search"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/source"
)

const searchDescription = `Find a section of the design documents to cite, and get the annotation to paste. Use it before you write an annotation, in place of guessing an anchor. ` +
	`Put the annotation in a comment directly above the code, and end it with a colon and a few words on what the code takes from the section.`

type searchArguments struct {
	Query    string `json:"query" jsonschema:"a few words on the subject; or a document, such as LLP 42, to list its sections"`
	Path     string `json:"path,omitempty" jsonschema:"the file to be annotated, which chooses the project in a monorepo"`
	Relation string `json:"relation,omitempty" jsonschema:"to put in the annotation: implements, constrained-by, tests, explains, or one that the project defines"`
	Paging
}

func (a searchArguments) paths() []string {
	if a.Path == "" {
		return nil
	}
	return []string{a.Path}
}

type searchResult struct {
	PageInfo
	Sections []hitEntry `json:"sections" jsonschema:"the best first"`
}

type hitEntry struct {
	Annotation string `json:"annotation"`
	Document   string `json:"document" jsonschema:"the document's path"`
	Line       int    `json:"line"`
	Title      string `json:"title,omitempty"`
	Heading    string `json:"heading,omitempty"`
	Status     string `json:"status,omitempty"`
	Retired    bool   `json:"retired,omitzero" jsonschema:"set if the document is no longer in force, and should not be cited"`
	Opening    string `json:"opening" jsonschema:"the start of its text"`
}

func runSearch(eng *engine.Engine, args searchArguments, pages *pager) (*searchResult, error) {
	found, err := eng.Search(args.Query, args.Relation)
	if err != nil {
		return nil, err
	}
	hits := pages.take(found.Hits, func(hit search.Hit) hitEntry {
		status := hit.Page.Status()
		return hitEntry{
			Annotation: hit.Annotation(args.Relation), Document: hit.Page.Path, Line: (&source.File{Text: hit.Page.Text}).Line(hit.Span.Start),
			Title: report.Clip(hit.Page.Title()), Heading: report.Clip(hit.Title), Status: report.Clip(status.Word), Retired: status.Retired(),
			Opening: report.Clip(strings.Join(hit.Page.Prose(hit.Own), " ")),
		}
	})
	return &searchResult{pages.page(found.Unreadable), hits}, nil
}
