package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/history/baseline"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// commentBytes leaves room for a caller's own words in the 65,536 characters of a comment on GitHub.
const commentBytes = 60_000

var changeLabels = map[baseline.LinkChange]string{
	baseline.Added: "Added", baseline.Removed: "Removed", baseline.CodeChanged: "Code changed", baseline.SectionChanged: "Section changed",
}

// ChangeImpactMarkdown writes the links that a change touches for a pull request. To fit a comment,
// it leaves out first the text of the later sections and then the later links, unless the request was for all.
func (p *Printer) ChangeImpactMarkdown(impact *engine.ChangeImpact) {
	blocks := []markdownBlock{{text: "## Design impact\n\n" + changeTotals(impact, commentText) + "\n"}}
	for _, sections := range byDocument(impact) {
		document := sections[0].Document
		heading := "\n### " + commentText(document.Name()+prefixed(": ", document.Title())) + "\n"
		for _, section := range sections {
			blocks = append(blocks, sectionBlocks(heading, section)...)
			heading = ""
		}
	}
	if !impact.Full {
		blocks = fitComment(blocks)
	}
	for _, block := range blocks {
		_, _ = p.out.WriteString(block.text) // each part of it is inert already
	}
}

type markdownBlock struct {
	text            string
	isQuote, isLink bool
}

func sectionBlocks(heading string, section engine.TouchedSection) []markdownBlock {
	if title := strings.TrimSpace(section.Heading() + " " + sectionState(section)); title != "" {
		heading += "\n#### " + commentText(title) + "\n"
	}
	if trouble := sectionTrouble(section).Text; trouble != "" {
		heading += "\n**" + commentText(trouble) + "**\n"
	}
	blocks := []markdownBlock{{text: heading}, {text: fencedQuote(section), isQuote: true}, {text: "\n"}}
	for _, link := range section.Links {
		text := "- **" + changeLabels[link.Change] + "** " + codeSpan(fmt.Sprintf("%s:%d", link.Place.File, link.Place.Line))
		text += commentText(prefixed(" ", Citer(link.Reference)) + prefixed(", ", refmap.RelationOf(link.Reference)) + prefixed(" ", linkState(link)) + prefixed(": ", link.Gloss))
		blocks = append(blocks, markdownBlock{text: text + "\n", isLink: true})
	}
	return blocks
}

// fencedQuote shows a section's source, so that its images, links and mentions do nothing.
func fencedQuote(section engine.TouchedSection) string {
	quote := section.Quote
	if len(quote.Lines) == 0 {
		return ""
	}
	text := "\n" + strings.Join(markdown.Fence("markdown", inert.Lines(quote.Lines)), "\n") + "\n"
	if quote.Omitted > 0 {
		text += fmt.Sprintf("\n%s at %s\n", Count(quote.Omitted, "more line"), codeSpan(fmt.Sprintf("%s:%d", section.Document.Path, quote.Rest)))
	}
	return text
}

// fitComment returns the blocks that fit a comment, and a notice of what was left out.
func fitComment(blocks []markdownBlock) []markdownBlock {
	size := 0
	for _, block := range blocks {
		size += len(block.text)
	}
	if size <= commentBytes {
		return blocks
	}
	for i := len(blocks) - 1; i >= 0 && size > commentBytes; i-- {
		if blocks[i].isQuote {
			size -= len(blocks[i].text)
			blocks[i].text = ""
		}
	}
	links := 0
	for len(blocks) > 1 && (size > commentBytes || !blocks[len(blocks)-1].isLink) {
		last := blocks[len(blocks)-1]
		blocks = blocks[:len(blocks)-1]
		size -= len(last.text)
		if last.isLink {
			links++
		}
	}
	left := "the text of the later sections"
	if links > 0 {
		left = "the text of the sections and the last " + Count(links, "link")
	}
	return append(blocks, markdownBlock{text: "\n*To fit a comment, this leaves out " + left + ". `--full` shows all.*\n"})
}

// commentText escapes text. A word that a forge would turn into a mention, a link or an emoji in spite of that becomes code.
func commentText(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		lower := strings.ToLower(word)
		isLive := strings.ContainsAny(word, "@#") || strings.Contains(strings.TrimSuffix(word, ":"), ":") || strings.Contains(lower, "www.") || strings.Contains(lower, "gh-")
		if isLive {
			words[i] = codeSpan(word)
		} else {
			words[i] = markdown.Escape(word)
		}
	}
	return strings.Join(words, " ")
}

// codeSpan returns text as inline code that nothing in it can close.
func codeSpan(text string) string {
	text = inert.Line(text)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	ticks := strings.Repeat("`", strings.Count(text, "`")+1)
	return ticks + " " + text + " " + ticks
}
