package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

var (
	unseenMarkup = pattern.Lazy(`^(?:<a (?:id|name)=["']?([^"'\s<>]+)["']?\s*/?>(?:</a>)?|` + idMarker.String() + `|<!--)`)
	headerField  = pattern.Lazy(`^(?:\*\*[^*\n]{1,30}(?::\*\*|\*\*:)|(?i:status|date|deciders|authors?):)`)
)

// Prose returns the Markdown in span without the anchors and comments that a reader never sees.
func (d *Index) Prose(span source.Span) (lines []string) {
	var kept strings.Builder
	kept.Grow(span.End - span.Start)
	from := span.Start
	for at := from; at < span.End; at = max(at+1, from) {
		next := bytes.IndexAny(d.Text[at:span.End], "<{")
		if next < 0 {
			break
		}
		at += next
		if end, unseen := d.unseenAt(at, span.End); unseen {
			kept.Write(d.Text[from:at])
			from = end
		}
	}
	kept.Write(d.Text[from:span.End])
	for line := range strings.Lines(kept.String()) {
		line = strings.TrimRight(line, " \t\r\n")
		if len(line) > 0 || len(lines) > 0 {
			lines = append(lines, line)
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// unseenAt returns the end, at limit or before, of the comment or the anchor's markup that starts at an offset.
func (d *Index) unseenAt(at, limit int) (end int, unseen bool) {
	// The regular expression is slow, and takes time even for text that it does not reach.
	text, brackets := d.Text[at:limit], "<>"
	if text[0] == '{' {
		brackets = "{}"
	}
	if closer := bytes.IndexAny(text[1:], brackets); closer >= 0 {
		text = text[:min(len(text), closer+len("<></a>"))]
	}
	match := unseenMarkup().FindSubmatch(text)
	if match == nil {
		return 0, false
	}
	if comment, ok := d.CommentAt(at); ok {
		return min(comment.End, limit), true
	}
	// The same markup in a code sample defines nothing, and stays.
	anchor, ok := d.Anchor(string(match[1]) + string(match[2]))
	return at + len(match[0]), ok && anchor.Offset == at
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
