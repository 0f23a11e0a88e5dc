package report

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/refmap"
)

type coverageEntry struct {
	Document      string `json:"document"`
	File          string `json:"file"`
	Title         string `json:"title"`
	Status        string `json:"status"`
	References    int    `json:"references"`
	Mentions      int    `json:"mentions,omitzero"`
	Sections      int    `json:"sections"`
	SectionsCited int    `json:"sectionsCited"`
	// Untested holds anchors; the empty one is the document as a whole.
	Untested []string `json:"untested"`
	// SharesNumberWith holds the other files that claim the document's number.
	SharesNumberWith []string `json:"sharesNumberWith,omitempty"`
}

// CoverageJSON writes how much of each document is cited.
func (p *Printer) CoverageJSON(documents []*refmap.Referent) {
	p.jsonArrayOf(documents, func(document *refmap.Referent) coverageEntry {
		coverage, untested := document.Coverage(), []string{}
		for _, section := range coverage.Untested {
			untested = append(untested, section.Anchor)
		}
		return coverageEntry{
			document.Target.String(), document.Path, document.Title(), document.Status(),
			len(document.References), document.Mentions, coverage.Sections, coverage.Cited, untested, document.Rivals,
		}
	})
}

// Coverage writes a row for each document. Names come last, so that a long one cannot push the figures out of line.
func (p *Printer) Coverage(documents []*refmap.Referent) {
	if len(documents) == 0 {
		p.Line(Text("No documents."))
		return
	}
	p.Line(Bold.In("References  Sections cited  Untested  Document"))
	cited, untested := 0, 0
	for _, document := range documents {
		coverage, style := document.Coverage(), Dim
		if len(document.References) > 0 {
			cited++
			style = Plain
		}
		untested += len(coverage.Untested)
		sections, gaps := "-", style.In(fmt.Sprintf("%10s", "-"))
		if coverage.Sections > 0 {
			sections = fmt.Sprintf("%d of %d", coverage.Cited, coverage.Sections)
		}
		if len(coverage.Untested) > 0 {
			gaps = Yellow.In(fmt.Sprintf("%10d", len(coverage.Untested)))
		}
		p.Line(style.In(fmt.Sprintf("%10s%16s", Number(len(document.References)), sections)), gaps,
			style.In("  "+p.nameOf(document)+prefixed(": ", document.Title())), statusNote(document), mentionNote(document.Mentions))
	}
	p.paragraph(Text(fmt.Sprintf("Cited: %s of %s. Implemented but untested: %s.", Number(cited), Count(len(documents), "document"), Count(untested, "section"))))
}

func statusNote(document *refmap.Referent) Segment {
	switch {
	case document.Missing():
		return Red.In("  (not found)")
	case len(document.Rivals) > 0:
		return Red.In("  (shares its number)")
	case document.Retired():
		return Yellow.In("  (" + document.Status() + ")")
	}
	return Segment{}
}

func mentionNote(count int) Segment {
	if count == 0 {
		return Segment{}
	}
	return Dim.In("  (" + Count(count, "mention") + ")")
}
