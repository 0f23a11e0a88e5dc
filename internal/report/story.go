package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/refmap/story"
)

const abridgedNotice = "Long sections and constructs are cut short; --full shows all of them."

// Story writes a story for the terminal.
func (p *Printer) Story(s *story.Story) {
	p.Line(Bold.In(p.Path(s.Path)), Text(": "+storyTotals(s)))
	for _, group := range s.Documents {
		p.banner(p.documentHeading(group.Document)...)
		for _, cited := range group.Sections {
			p.sectionGroup(group, cited)
		}
	}
	if len(s.Unreferenced) > 0 {
		p.banner(Bold.In("Unreferenced"))
	}
	for i, left := range s.Unreferenced {
		if left.Code != nil {
			p.paragraph(Text("  "), Bold.In(unreferencedName(left)))
			p.code(left.Code, nil)
			continue
		}
		if i == 0 {
			p.Line()
		}
		p.Line(Dim.In(fmt.Sprintf("%7d  ", left.Line)), Text(unreferencedName(left)))
		for _, member := range left.Members {
			p.Line(Dim.In(fmt.Sprintf("%7d    ", member.Line)), Text(member.String()))
		}
	}
	if s.Abridged {
		p.paragraph(Dim.In(abridgedNotice))
	}
}

func storyTotals(s *story.Story) string {
	references := 0
	for _, group := range s.Documents {
		references += len(group.Document.References)
	}
	if references == 0 {
		return "no references."
	}
	return Count(references, "reference") + " to " + Count(len(s.Documents), "document") + "."
}

func unreferencedName(left story.Unreferenced) string {
	if left.Partly {
		return "the rest of " + left.String()
	}
	return left.String()
}

func (p *Printer) banner(parts ...Segment) {
	p.paragraph(append([]Segment{Dim.In("━━ ")}, parts...)...)
}

func (p *Printer) sectionGroup(group story.DocumentGroup, cited story.SectionGroup) {
	section := refmap.QuotedSection{Document: group.Document, Section: cited.Section, Quote: cited.Quote}
	p.quotedSection(section, "", troubleWith(cited.Section))
	for _, listing := range cited.Listings {
		reference := listing.Reference
		citer := cmp.Or(Citer(reference), fmt.Sprintf("line %d", reference.Place.Line))
		p.paragraph(Text("  "), Bold.In(citer), Green.In(prefixed("  ", reference.Relation)), Text("  "), Cyan.In(p.Place(reference.Place)))
		if listing.Code == nil && reference.Gloss != "" {
			p.Line(Text("    " + reference.Gloss))
		}
		if listing.ShownUnder != "" {
			p.Line(Dim.In("    ⋯ shown above, under " + listing.ShownUnder))
		}
		p.code(listing.Code, reference)
	}
}

// code writes numbered lines, and picks out those of a reference, which may be nil.
func (p *Printer) code(lines []story.Line, reference *check.Reference) {
	for _, line := range lines {
		number, style := strconv.Itoa(line.Number), Plain
		switch {
		case line.Number == 0:
			number, style = "", Dim
		case reference != nil && line.Number >= reference.Place.Line && line.Number <= reference.Place.EndLine:
			style = Green
		}
		// After a gutter, a tab would stop short of its width.
		text := strings.TrimRight(strings.ReplaceAll(line.Text, "\t", "    "), " ")
		p.Line(Dim.In(fmt.Sprintf("%7s │", number)), style.In(prefixed(" ", text)))
	}
}
