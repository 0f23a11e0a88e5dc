package report

import (
	"fmt"
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/refmap/story"
)

// StoryMarkdown writes a story as Markdown. The documents keep their formatting; all other text, and all HTML, stays text.
func (p *Printer) StoryMarkdown(s *story.Story) {
	p.Line(Text("# " + markdown.Escape(s.Path)))
	p.block(strings.ToUpper(storyTotals(s)[:1]) + storyTotals(s)[1:])
	language := strings.TrimPrefix(path.Ext(s.Path), ".")
	for _, group := range s.Documents {
		document := group.Document
		p.block("## " + markdown.Escape(document.Name()+prefixed(": ", document.Title())))
		for _, cited := range group.Sections {
			p.markdownSectionGroup(cited, document.Path, language)
		}
	}
	if len(s.Unreferenced) > 0 {
		p.block("## Unreferenced")
	}
	for i, left := range s.Unreferenced {
		entry := fmt.Sprintf("**%s**, line %d", markdown.Escape(unreferencedName(left)), left.Line)
		switch {
		case left.Code != nil:
			p.block(entry)
			p.fenced(language, left.Code)
		case i == 0:
			p.block("- " + entry)
		default:
			p.Line(Text("- " + entry))
		}
		for _, member := range left.Members {
			p.Line(Text(fmt.Sprintf("  - %s, line %d", markdown.Escape(member.String()), member.Line)))
		}
	}
	if s.Abridged {
		p.block("*" + abridgedNotice + "*")
	}
}

func (p *Printer) markdownSectionGroup(cited story.SectionGroup, documentPath, language string) {
	if heading := cited.Section.Heading(); heading != "" {
		p.block("### " + markdown.Escape(heading))
	}
	if trouble := troubleWith(cited.Section).Text; trouble != "" {
		p.block("**" + markdown.Escape(trouble) + "**")
	}
	p.block(markdown.Quote(cited.Quote.Lines)...)
	if quote := cited.Quote; quote.Omitted > 0 {
		p.block(fmt.Sprintf("*%s in %s:%d*", Count(quote.Omitted, "more line"), markdown.Escape(documentPath), quote.Rest))
	}
	for _, listing := range cited.Listings {
		reference := listing.Reference
		entry := fmt.Sprintf("line %d", reference.Place.Line)
		if citer := Citer(reference); citer != "" {
			entry = "**" + markdown.Escape(citer) + "**, " + entry
		}
		entry += markdown.Escape(prefixed(", ", reference.Relation))
		if listing.Code == nil {
			entry += markdown.Escape(prefixed(": ", reference.Gloss))
		}
		if listing.ShownUnder != "" {
			entry += " *(shown above, under " + markdown.Escape(listing.ShownUnder) + ")*"
		}
		p.block(entry)
		p.fenced(language, listing.Code)
	}
}

func (p *Printer) fenced(language string, code []story.Line) {
	lines := make([]string, len(code))
	for i, line := range code {
		lines[i] = line.Text
	}
	p.block(markdown.Fence(language, lines)...)
}
