package mcp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/text/inert"
)

const contextDescription = `Read the design that governs some code: the text of each section that its annotations cite. Use it before you change or review a file. ` +
	`With a line or a construct it gives only the sections cited in that code, around it or on its file, in full and the nearest first. ` +
	`For a whole file, long sections are cut short.`

// overviewLines is how much of each section is quoted for a whole file.
const overviewLines = 24

type contextArguments struct {
	Path      string `json:"path" jsonschema:"a source file"`
	Line      *int   `json:"line,omitempty" jsonschema:"a line of the file, from 1"`
	Construct string `json:"construct,omitempty" jsonschema:"the name of a function, type or other declaration, such as Store.Rotate"`
	Paging
}

func (a contextArguments) paths() []string { return []string{a.Path} }

type contextResult struct {
	PageInfo
	File      string         `json:"file"`
	Construct string         `json:"construct,omitempty" jsonschema:"the one that was named, or is at the line"`
	Sections  []sectionEntry `json:"sections" jsonschema:"empty if no annotation governs the code"`
}

type sectionEntry struct {
	Target    string      `json:"target"`
	Document  string      `json:"document,omitempty" jsonschema:"the document's path"`
	Title     string      `json:"title,omitempty"`
	Heading   string      `json:"heading,omitempty"`
	Status    string      `json:"status,omitempty"`
	Problem   string      `json:"problem,omitempty" jsonschema:"why the section is missing or no longer in force"`
	CitedBy   []linkEntry `json:"cited_by,omitempty" jsonschema:"the first few annotations"`
	Continued bool        `json:"continued,omitzero" jsonschema:"set if the text goes on from the entry before"`
	Text      string      `json:"text" jsonschema:"quoted Markdown; for a whole document, its summary"`
	Rest      string      `json:"rest,omitempty" jsonschema:"where to read what was cut"`
}

func runContext(eng *engine.Engine, args contextArguments, pages *pager) (*contextResult, error) {
	request := engine.DesignRequest{Construct: args.Construct}
	switch {
	case args.Line != nil && *args.Line < 1:
		return nil, errors.New("lines count from 1")
	case args.Line != nil:
		request.Line = *args.Line
	case args.Construct == "":
		request.QuotedLines = overviewLines
	}
	design, err := eng.Design(request)
	if err != nil {
		return nil, err
	}
	var entries []sectionEntry
	for _, section := range design.Sections {
		entries = append(entries, sectionEntries(section)...)
	}
	result := &contextResult{File: eng.Names[0], Sections: pages.take(entries, same)}
	result.PageInfo = pages.page(design.Unreadable)
	if design.Construct != nil {
		result.Construct = report.Clip(design.Construct.String())
	}
	return result, nil
}

// sectionEntries returns several entries for a section that is too long for one.
func sectionEntries(section refmap.QuotedSection) []sectionEntry {
	document := section.Document
	target := report.Clip(document.Target.WithAnchor(section.Anchor))
	problem, _ := section.Trouble()
	texts := pieces(strings.Join(inert.Lines(section.Quote.Lines), "\n"))
	first := sectionEntry{
		Target: target, Document: document.Path, Title: report.Clip(document.Title()), Heading: report.Clip(section.Heading()),
		Status: report.Clip(document.Status()), Problem: report.Clip(problem), Text: texts[0],
	}
	for _, reference := range section.References[:min(len(section.References), sampleSize)] {
		link := newLinkEntry(reference)
		link.File, link.Target = "", ""
		first.CitedBy = append(first.CitedBy, link)
	}
	entries := []sectionEntry{first}
	for _, text := range texts[1:] {
		entries = append(entries, sectionEntry{Target: target, Continued: true, Text: text})
	}
	if quote := section.Quote; quote.Omitted > 0 {
		entries[len(entries)-1].Rest = fmt.Sprintf("%s more, from %s:%d", report.Count(quote.Omitted, "line"), document.Path, quote.Rest)
	}
	return entries
}
