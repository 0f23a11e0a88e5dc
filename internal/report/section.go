package report

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/refmap"
)

func (p *Printer) documentHeading(document *refmap.Referent) []Segment {
	parts := []Segment{Bold.In(p.nameOf(document))}
	if title := document.Title(); title != "" {
		parts = append(parts, Bold.In(": "+title))
	}
	if document.Path != "" && document.Target.Kind == annotation.Numbered {
		parts = append(parts, Text("  "), Cyan.In(p.Path(document.Path)))
	}
	return parts
}

func (p *Printer) nameOf(document *refmap.Referent) string {
	if document.Path != "" && document.Target.Kind == annotation.Path {
		return p.Path(document.Path)
	}
	return document.Name()
}

func sectionHeading(section *refmap.Section) []Segment {
	parts := []Segment{Bold.In(section.Heading())}
	if !section.IsWhole() && section.Title != "" {
		parts = append(parts, Dim.In("  #"+section.Anchor))
	}
	return parts
}

func troubleWith(section *refmap.Section) Segment {
	trouble, status := section.Trouble()
	return statusStyles[status].In(trouble)
}

// quotedSection writes a section's heading, with its state if it has one, then what is wrong with citing it, and its text.
func (p *Printer) quotedSection(section refmap.QuotedSection, state string, trouble Segment) {
	if section.Heading() != "" || state != "" {
		p.paragraph(append(sectionHeading(section.Section), Yellow.In(prefixed("  ", state)))...)
	}
	if trouble.Text != "" {
		p.Line(trouble)
	}
	quote := section.Quote
	for _, line := range quote.Lines {
		p.Line(Green.In("┃"), Text(prefixed(" ", line)))
	}
	if quote.Omitted > 0 {
		p.Line(Green.In("┃"), Dim.In(fmt.Sprintf(" ⋯ %s in %s:%d", Count(quote.Omitted, "more line"), p.Path(section.Document.Path), quote.Rest)))
	}
}
