package markdown

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// Field returns the value of the first line that sets the named field: in front matter, in bold at the start
// of a line ("**Status:** Active"), or unadorned ("- Status: accepted") above the first subheading.
func (d *Index) Field(name string) (string, bool) {
	if value, ok := d.fieldIn(d.FrontMatter, name, true); ok {
		return value, true
	}
	headerEnd := len(d.Text)
	for _, section := range d.Sections {
		if section.Level > 1 {
			headerEnd = section.Span.Start
			break
		}
	}
	for _, paragraph := range d.Paragraphs {
		if value, ok := d.fieldIn(paragraph, name, paragraph.Start < headerEnd); ok {
			return value, true
		}
	}
	return "", false
}

func (d *Index) fieldIn(span source.Span, name string, unadorned bool) (string, bool) {
	for line := range bytes.Lines(d.Text[span.Start:span.End]) {
		label := line
		if span != d.FrontMatter { // there, an indented key belongs to another
			label = bytes.TrimLeft(line, " \t>")
		}
		text := bytes.TrimLeft(label, "*_")
		bold := len(label)-len(text) == 2
		if (bold || unadorned) && len(text) >= len(name) && strings.EqualFold(string(text[:len(name)]), name) {
			rest := bytes.TrimLeft(text[len(name):], "*_ ")
			if value, ok := bytes.CutPrefix(rest, []byte(":")); ok || bold && len(rest) > 0 && !isLowerCase(rest[0]) {
				return strings.Trim(string(value), "*_\"' \t\r\n"), true
			}
		}
	}
	return "", false
}

// isLowerCase tells a label that runs on into its value ("**Superseded-by LLP 7**") from a sentence ("**Status of the work**").
func isLowerCase(c byte) bool { return 'a' <= c && c <= 'z' }

// TextUnder returns the first paragraph under the heading with the given title.
func (d *Index) TextUnder(title string) (string, bool) {
	for _, section := range d.Sections {
		if !strings.EqualFold(strings.TrimSuffix(section.Title, ":"), title) {
			continue
		}
		for _, paragraph := range d.Paragraphs {
			if section.Span.Contains(paragraph.Start) {
				return string(bytes.TrimSpace(d.Text[paragraph.Start:paragraph.End])), true
			}
		}
	}
	return "", false
}
