// Package markdown indexes a Markdown document: its sections, anchors, header fields and HTML comments.
package markdown

import (
	"bytes"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/refcheck/ref-check/internal/source"
)

// Index says where things are in one Markdown text. It does not change once parsed.
type Index struct {
	Text []byte
	// Refused says which limit the text is past, in which case the index is empty.
	Refused error
	// Sections, Anchors and Comments are in document order.
	Sections []Section
	Anchors  []Anchor
	// Comments are the HTML comments outside code.
	Comments []source.Span
	// Paragraphs are the runs of prose, in lists and quotations too.
	Paragraphs []source.Span
	// FrontMatter is empty if there is none. It includes its fences.
	FrontMatter source.Span

	byName map[string]int
}

// Section is a heading and what follows it, up to the next heading of its level or above.
type Section struct {
	Level int
	// Title is the heading's rendered text, less any {#id}.
	Title string
	// Anchor is the name to cite it by: the id that the heading declares, or else its slug.
	Anchor string
	// Span includes the heading and subsections. Body is where the line after the heading starts.
	Span source.Span
	Body int
}

// AnchorOrigin is the way in which a document defines an anchor.
type AnchorOrigin int

// The forms.
const (
	// Slug is made from a heading's text.
	Slug AnchorOrigin = iota
	// Declared is a {#id} marker or an HTML id.
	Declared
	// Number is the number that starts a heading.
	Number
	// Alias is the slug that GitHub makes of a heading together with its {#id} marker.
	Alias
	// Top is "top", where the page has no anchor of that name.
	Top
)

// Anchor is a name that a reference can point at.
type Anchor struct {
	// Name is folded by Fold.
	Name   string
	Form   AnchorOrigin
	Offset int
}

// Fold returns the form in which anchors are compared.
func Fold(anchor string) string {
	if utf8.RuneCountInString(anchor) != len(anchor) {
		anchor = norm.NFC.String(strings.Map(withoutJoiners, anchor))
	}
	return strings.ToLower(anchor)
}

// withoutJoiners drops what GitHub keeps of a compound emoji, and other renderers do not.
func withoutJoiners(r rune) rune {
	if unicode.Is(unicode.Join_Control, r) {
		return -1
	}
	return r
}

// idPrefix is what GitHub puts before every id, and lets a link leave out.
const idPrefix = "user-content-"

// Anchor looks up an anchor, ignoring case. As in a browser, "top" is the start of any page.
func (d *Index) Anchor(name string) (Anchor, bool) {
	name = Fold(name)
	if index, ok := d.byName[name]; ok {
		return d.Anchors[index], true
	}
	if index, ok := d.byName[strings.TrimPrefix(name, idPrefix)]; ok {
		return d.Anchors[index], true
	}
	if index, ok := d.byName[idPrefix+name]; ok && d.Anchors[index].Form == Declared {
		return d.Anchors[index], true
	}
	if name == "top" {
		return Anchor{Name: name, Form: Top}, true
	}
	return Anchor{}, false
}

func (d *Index) define(name string, form AnchorOrigin, offset int) {
	name = Fold(name)
	if _, taken := d.byName[name]; !taken && name != "" {
		d.byName[name] = len(d.Anchors)
		d.Anchors = append(d.Anchors, Anchor{name, form, offset})
	}
}

// SectionAt returns the innermost section that holds offset, or nil before the first heading.
func (d *Index) SectionAt(offset int) *Section {
	index := d.sectionAfter(offset)
	if index == 0 {
		return nil
	}
	return &d.Sections[index-1]
}

// sectionAfter returns the index of the first section that starts after offset.
func (d *Index) sectionAfter(offset int) int {
	return sort.Search(len(d.Sections), func(i int) bool { return d.Sections[i].Span.Start > offset })
}

// SectionOf returns the section that an anchor names, or nil if it comes before the first heading.
// An HTML anchor on the line above a heading names that heading.
func (d *Index) SectionOf(anchor Anchor) *Section {
	next := d.sectionAfter(anchor.Offset)
	if anchor.Form == Declared && next < len(d.Sections) {
		if between := d.Text[anchor.Offset:d.Sections[next].Span.Start]; len(between) < 400 && d.startsLine(anchor.Offset) && bytes.HasSuffix(bytes.TrimSpace(between), []byte(">")) && onlyTags.Match(between) {
			return &d.Sections[next]
		}
	}
	return d.SectionAt(anchor.Offset)
}

// SectionNamed is SectionOf for an anchor's name. It returns nil if there is no such anchor.
func (d *Index) SectionNamed(name string) *Section {
	anchor, ok := d.Anchor(name)
	if !ok {
		return nil
	}
	return d.SectionOf(anchor)
}

func (d *Index) startsLine(offset int) bool { return offset == 0 || d.Text[offset-1] == '\n' }

// TextOf returns a section's Markdown, heading and subsections included.
func (d *Index) TextOf(section *Section) []byte {
	return d.Text[section.Span.Start:section.Span.End]
}

// CommentAt returns the HTML comment that holds offset.
func (d *Index) CommentAt(offset int) (source.Span, bool) {
	return source.SpanAt(d.Comments, offset)
}

// Title returns the text of the first heading.
func (d *Index) Title() string {
	if len(d.Sections) == 0 {
		return ""
	}
	return d.Sections[0].Title
}
