package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/source"
)

var (
	unseenMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<a (?:id|name)=["']?([^"'\s<>]+)["']?\s*/?>(?:</a>)?|` + idMarker.String() + `|<!--`)
	})
	headerField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\*\*[^*\n]{1,30}(?::\*\*|\*\*:)|(?i:status|date|deciders|authors?):)`)
	})
)

// Prose returns the Markdown in span without the anchors and comments that a reader never sees.
func (d *Index) Prose(span source.Span) (lines []string) {
	var kept []byte
	from := span.Start
	for _, match := range unseenMarkupIn(d.Text[span.Start:span.End]) {
		at, end := span.Start+match[0], span.Start+match[1]
		comment, unseen := d.CommentAt(at)
		if unseen {
			end = min(comment.End, span.End)
		} else if name := max(match[2], match[4]); name >= 0 {
			// The same markup in a code sample defines nothing, and stays.
			anchor, ok := d.Anchor(string(d.Text[span.Start+name : span.Start+max(match[3], match[5])]))
			unseen = ok && anchor.Offset == at
		}
		if unseen && at >= from {
			kept = append(kept, d.Text[from:at]...)
			from = end
		}
	}
	for line := range bytes.Lines(append(kept, d.Text[from:span.End]...)) {
		line = bytes.TrimRight(line, " \t\r\n")
		if len(line) > 0 || len(lines) > 0 {
			lines = append(lines, string(line))
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// unseenMarkupIn spares most passages the regular expression, which is slow.
func unseenMarkupIn(text []byte) [][]int {
	if bytes.IndexByte(text, '<') < 0 && bytes.IndexByte(text, '{') < 0 {
		return nil
	}
	return unseenMarkup().FindAllSubmatchIndex(text, -1)
}

// leadOf stands in for the heading that a passage lacks: its opening phrase in bold, or else its first words.
func (d *Index) leadOf(span source.Span) string {
	const examined, mostWords = 400, 12
	span.End = min(span.End, span.Start+examined)
	lines := d.Prose(span)
	if blank := slices.Index(lines, ""); blank >= 0 {
		lines = lines[:blank]
	}
	lead := strings.TrimLeft(strings.Join(lines, " "), " \t>|-+0123456789.")
	if bold, ok := strings.CutPrefix(strings.TrimPrefix(lead, "* "), "**"); ok {
		lead, _, _ = strings.Cut(bold, "**")
	}
	lead, _, _ = strings.Cut(strings.NewReplacer("`", "", "**", "").Replace(lead), " | ")
	words := strings.Fields(strings.ToValidUTF8(lead, ""))
	if len(words) > mostWords {
		return strings.Join(words[:mostWords], " ") + "…"
	}
	return strings.TrimRight(strings.Join(words, " "), ".:")
}

// Summary returns the text that says what the document is about: a section by that
// name, or else the first paragraph that is not a part of the header or the status.
func (d *Index) Summary() source.Span {
	for _, section := range d.Sections {
		switch strings.ToLower(strings.TrimLeft(section.Title, "0123456789. ")) {
		case "summary", "abstract", "tl;dr":
			return source.Span{Start: section.Body, End: section.Span.End}
		}
	}
	for _, paragraph := range d.Paragraphs {
		section := d.SectionAt(paragraph.Start)
		if !headerField().Match(d.Text[paragraph.Start:paragraph.End]) && (section == nil || !strings.EqualFold(section.Title, "Status")) {
			paragraph.Start = bytes.LastIndexByte(d.Text[:paragraph.Start], '\n') + 1
			return paragraph
		}
	}
	return source.Span{}
}
