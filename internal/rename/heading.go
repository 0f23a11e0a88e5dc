package rename

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// headingChange is a heading that is renamed. Its words are Markdown.
type headingChange struct {
	file, title, before, after string
	start                      int
}

// Heading gives new words to the heading of the innermost section that holds offset in a document.
func (r *Renamer) Heading(name string, offset int, words string) (*Plan, error) {
	name = r.workspace.RealName(name)
	page, err := r.workspace.Library.Page(name)
	if err != nil {
		return nil, err
	}
	section := page.SectionAt(offset)
	if section == nil {
		return nil, fmt.Errorf("%s has no heading there", name)
	}
	if (&source.File{Path: name, Text: page.Text}).IsGenerated() {
		return nil, fmt.Errorf("%s is generated; rename the heading in its source", name)
	}
	words = strings.TrimSpace(words)
	if words == "" || !utf8.ValidString(words) || strings.ContainsFunc(words, unicode.IsControl) {
		return nil, errors.New("a heading's words must be one line of text")
	}
	if !utf8.Valid(page.Text) && utf8.RuneCountInString(words) != len(words) {
		return nil, fmt.Errorf("%s is not saved as Unicode, so only ASCII can be written in it", name)
	}
	span := HeadingWords(page.Text, section)
	before := string(page.Text[span.Start:span.End])
	if words == before {
		return nil, fmt.Errorf("the heading already reads %q", words)
	}
	r.heading = &headingChange{name, section.Title, before, words, section.Span.Start}
	if source.KindOf(name) == source.Markdown {
		r.heading.after = asText(words, before)
	}
	edits := append([]source.Edit{{Span: span, Text: r.heading.after}}, underlineEdit(page.Text, section, span, words)...)
	if err := r.change(name, page.Text, edits...); err != nil {
		return nil, err
	}
	after, err := r.future(r.own, nil)
	if err != nil {
		return nil, err
	}
	edited, err := after.Library.Page(name)
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(page.Sections, edited.Sections, func(a, b markdown.Section) bool { return a.Level == b.Level }) {
		return nil, fmt.Errorf("%q would not be read as a heading there", words)
	}
	return r.plan()
}

const idMarkup = `<a\s[^<>]*\b(?:id|name)\s*=[^<>]*>\s*</a>|<a\s+(?:id|name)\s*=[^<>]*>|<!--.*?-->`

// headingLine matches what may stand around a heading's words: its signs, and the tags and markers that declare ids.
var headingLine = pattern.Lazy(`(?s)^(?:(?:[\s>]|[-*+]\s|\d+[.)]\s)*(?:#+|=+)(?:[ \t]|$))?(?:[\s>]|` + idMarkup + `)*` +
	`(.*?)(?:\s|\s#+(?:\s|$)|\{:?\s*#[^{}]*\}|\{/\*\s*#[^{}]*\}|` + idMarkup + `)*$`)

// HeadingWords returns the part of a heading that a rename replaces.
func HeadingWords(text []byte, section *markdown.Section) source.Span {
	start, end := section.Span.Start, section.Body
	if first, _, _ := bytes.Cut(text[start:end], []byte{'\n'}); isRule(first) {
		start = min(end, start+len(first)+1)
	}
	if last := bytes.LastIndexByte(bytes.TrimRight(text[start:end], "\r\n"), '\n'); last >= 0 && isRule(text[start+last:end]) {
		end = start + last
	}
	match := headingLine().FindSubmatchIndex(text[start:end])
	return source.Span{Start: start + match[2], End: start + match[3]}
}

// isRule reports whether a line only repeats one sign, as the line under a heading does.
func isRule(line []byte) bool {
	line = bytes.TrimSpace(bytes.TrimLeft(line, "\n> "))
	return len(line) > 0 && bytes.ContainsAny(line[:1], "=-~^*+\"") && len(bytes.Trim(line, string(line[:1]))) == 0
}

// underlineEdit keeps a line under or over a heading as long as its words, if it was.
func underlineEdit(text []byte, section *markdown.Section, words source.Span, after string) (edits []source.Edit) {
	const shortest = 3
	start, width := section.Span.Start, utf8.RuneCount(text[words.Start:words.End])
	for line := range bytes.Lines(text[start:section.Body]) {
		rule, wanted := bytes.TrimRight(line, "\r\n"), max(shortest, utf8.RuneCountInString(after))
		if isRule(rule) && rule[0] == rule[len(rule)-1] && (len(rule) == width || len(rule) > width && len(rule) < wanted) {
			edits = append(edits, source.Edit{Span: source.Span{Start: start, End: start + len(rule)}, Text: strings.Repeat(string(rule[:1]), wanted)})
		}
		start += len(line)
	}
	return edits
}

// asText escapes what would make a tag, a link or an id of new words, unless the old ones had its like. Code and emphasis stay.
func asText(words, before string) string {
	parts := strings.Split(words, "`")
	for i := range parts {
		if isCode := i%2 == 1 && i < len(parts)-1; isCode {
			continue
		}
		for _, escape := range [][2]string{{"<", `\<`}, {"[", `\[`}, {"]", `\]`}} {
			if !strings.Contains(before, escape[0]) {
				parts[i] = strings.ReplaceAll(strings.ReplaceAll(parts[i], escape[1], escape[0]), escape[0], escape[1])
			}
		}
		parts[i] = strings.ReplaceAll(parts[i], "{#", `{\#`)
	}
	words = strings.Join(parts, "`")
	if bare := strings.TrimRight(words, "#"); bare != words && (bare == "" || strings.HasSuffix(bare, " ")) {
		return bare + `\` + words[len(bare):]
	}
	return words
}

// namesHeading is false for an anchor in a section's text.
func namesHeading(page *corpus.Page, name string) bool {
	anchor, _ := page.Anchor(name)
	section := page.SectionNamed(name)
	return section != nil && anchor.Offset < section.Body
}
