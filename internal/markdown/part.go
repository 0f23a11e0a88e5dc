package markdown

import (
	"bytes"
	"slices"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
)

// Part is what an anchor stands for: the whole document, a section, or a passage.
// A passage runs from an anchor in the prose to the next such anchor or heading.
type Part struct {
	// Anchor is empty for the whole document.
	Anchor, Title string
	// Parent is the index of the part around this one. The whole document has index and depth 0.
	Parent, Depth int
	// Span includes the parts inside this one. Body is where the text after any heading starts.
	Span source.Span
	Body int
}

// Outline is a document's parts, in order, outer before inner.
type Outline struct {
	Parts []Part

	doc *Index
}

// Outline divides the document into parts. A heading that covers all the others is its title, not a section.
func (d *Index) Outline() *Outline {
	whole := Part{Title: d.Title(), Span: source.Span{End: len(d.Text)}, Body: d.FrontMatter.End}
	sections := d.Sections
	if len(sections) > 0 && sections[0].Level == 1 && sections[0].Span.End == len(d.Text) {
		whole.Body, sections = sections[0].Body, sections[1:]
	}
	parts := d.passages()
	for _, section := range sections {
		parts = append(parts, Part{Anchor: section.Anchor, Title: section.Title, Span: section.Span, Body: section.Body})
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return a.Span.Start - b.Span.Start })
	parts = slices.Insert(parts, 0, whole)
	for i := 1; i < len(parts); i++ {
		part := &parts[i]
		if part.Span.End == 0 {
			part.Span.End = len(d.Text)
			if i+1 < len(parts) {
				part.Span.End = parts[i+1].Span.Start
			}
			part.Title = d.leadOf(part.Span)
		}
		part.Parent = i - 1
		for part.Parent > 0 && !parts[part.Parent].Span.Contains(part.Span.Start) {
			part.Parent = parts[part.Parent].Parent
		}
		part.Depth = parts[part.Parent].Depth + 1
	}
	return &Outline{parts, d}
}

// passages returns parts that have a start but as yet no end.
func (d *Index) passages() (passages []Part) {
	file, last := source.File{Text: d.Text}, -1
	for _, anchor := range d.Anchors {
		if d.HeadingOf(anchor) != nil {
			continue
		}
		start := file.LineStart(anchor.Offset)
		// A table parses as one paragraph, but each of its rows is a passage.
		if paragraph, ok := source.SpanAt(d.Paragraphs, anchor.Offset); ok && d.Text[paragraph.Start] != '|' && file.LineStart(paragraph.Start) > last {
			start = file.LineStart(paragraph.Start)
		}
		if start > last {
			passages = append(passages, Part{Anchor: anchor.Name, Span: source.Span{Start: start}, Body: start})
			last = start
		}
	}
	return passages
}

// HeadingOf returns the section whose heading an anchor is in, above, or alone on the line below, or nil.
func (d *Index) HeadingOf(anchor Anchor) *Section {
	section := d.SectionOf(anchor)
	if section == nil || anchor.Offset < section.Body {
		return section
	}
	if anchor.Offset == section.Body {
		if line, _, _ := bytes.Cut(d.Text[anchor.Offset:], []byte("\n")); onlyTags.Match(line) {
			return section
		}
	}
	return nil
}

// OwnText returns a section's Markdown between its heading and its first subsection.
func (d *Index) OwnText(section *Section) []byte {
	if next := d.sectionAfter(section.Span.Start); next < len(d.Sections) {
		return d.Text[section.Body:d.Sections[next].Span.Start]
	}
	return d.Text[section.Body:]
}

// OwnSpan returns the text of a part between any heading and the first part inside it.
func (o *Outline) OwnSpan(index int) source.Span {
	own := source.Span{Start: o.Parts[index].Body, End: o.Parts[index].Span.End}
	if next := index + 1; next < len(o.Parts) {
		own.End = max(own.Start, min(own.End, o.Parts[next].Span.Start))
	}
	return own
}

// IndexOf returns the index of the part that an anchor stands for. The empty anchor is the whole document.
func (o *Outline) IndexOf(name string) (int, bool) {
	anchor, ok := o.doc.Anchor(name)
	if !ok || anchor.Form == Top {
		return 0, ok || name == ""
	}
	if section := o.doc.HeadingOf(anchor); section != nil {
		anchor.Offset = section.Span.Start
		if section.Body == o.Parts[0].Body {
			return 0, true
		}
	}
	return sort.Search(len(o.Parts), func(i int) bool { return o.Parts[i].Span.Start > anchor.Offset }) - 1, true
}
