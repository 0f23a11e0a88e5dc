package refmap

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// Quote is some of a document's Markdown.
type Quote struct {
	Lines []string
	// Omitted is how many lines were cut from its end, and Rest is where the first of them is in the document.
	Omitted, Rest int
}

// Quoter returns a function that gives a section's text in no more than limit lines, or all of it if limit is 0.
// Cited sections inside it are left out, since they are quoted in their turn. For the whole document, it is the summary.
func (d *Referent) Quoter(limit int) func(index int) Quote {
	if d.Page == nil {
		return func(int) Quote { return Quote{} }
	}
	file := &source.File{Text: d.Page.Text}
	return func(index int) Quote {
		if d.Sections[index].Unknown {
			return Quote{}
		}
		var lines []string
		spans := d.spansOf(index)
		for _, span := range spans {
			more := d.Page.Prose(span)
			if len(lines) > 0 && len(more) > 0 {
				lines = append(lines, "")
			}
			lines = append(lines, more...)
		}
		quote := Quote{Lines: lines}
		if limit > 0 && len(lines) > limit {
			end := limit
			for blank := limit; blank > limit/2; blank-- {
				if lines[blank] == "" { // a paragraph's end reads better than its middle
					end = blank
					break
				}
			}
			quote.Lines, quote.Omitted = lines[:end], len(lines)-end
			if lines[end] == "" {
				end++
				quote.Omitted--
			}
			quote.Rest = lineOf(file, spans, lines[:end+1])
		}
		return quote
	}
}

// QuotedSection is a cited section, with its text.
type QuotedSection struct {
	Document *Referent
	*Section
	Quote Quote
}

// QuoteCited returns, in order, the sections of some documents that have references. Limit is as for Quoter.
func QuoteCited(limit int, documents ...*Referent) (sections []QuotedSection) {
	for _, document := range documents {
		quote := document.Quoter(limit)
		for i, section := range document.Sections {
			if len(section.References) > 0 {
				sections = append(sections, QuotedSection{document, section, quote(i)})
			}
		}
	}
	return sections
}

// Opener returns a function that gives the first lines of a section's own text, above any subsection. It reads no further than that.
func (d *Referent) Opener(limit int) func(index int) Quote {
	if d.Page == nil {
		return func(int) Quote { return Quote{} }
	}
	file := &source.File{Text: d.Page.Text}
	return func(index int) Quote {
		var own source.Span
		switch {
		case index == 0:
			own = d.Page.Summary()
		case index < len(d.outline.Parts):
			own = d.outline.OwnSpan(index)
		}
		end, taken := own.Start, 0
		for line := range bytes.Lines(file.Text[own.Start:own.End]) {
			if len(bytes.TrimSpace(line)) > 0 {
				taken++
			}
			if taken > limit {
				break
			}
			end += len(line)
		}
		quote := Quote{Lines: d.Page.Prose(source.Span{Start: own.Start, End: end})}
		if rest := bytes.TrimSpace(file.Text[end:own.End]); len(rest) > 0 {
			quote.Omitted, quote.Rest = bytes.Count(rest, []byte("\n"))+1, file.Line(end)
		}
		return quote
	}
}

// lineOf returns where the last of some quoted lines is in the document. A quotation leaves out comments,
// anchors and other sections, so lines cannot be counted: each is sought in turn, by its last word.
func lineOf(file *source.File, spans []source.Span, lines []string) int {
	at := spans[0].Start
	for _, line := range lines {
		word := []byte(line[strings.LastIndexAny(line, " \t")+1:])
		if len(word) == 0 {
			continue
		}
		for _, span := range spans {
			from := max(at, span.Start)
			if from >= span.End {
				continue
			}
			if i := bytes.Index(file.Text[from:span.End], word); i >= 0 {
				at = file.LineEnd(from + i)
				break
			}
		}
	}
	return file.Line(at)
}

// spansOf returns what there is to quote of a section, in one piece or more.
func (d *Referent) spansOf(index int) (spans []source.Span) {
	if index == 0 {
		return []source.Span{d.Page.Summary()}
	}
	section := d.Sections[index]
	from := section.Body
	for _, inner := range d.Sections[index+1:] {
		if inner.Depth <= section.Depth {
			break
		}
		if len(inner.References) > 0 && inner.Span.Start >= from {
			spans = append(spans, source.Span{Start: from, End: inner.Span.Start})
			from = inner.Span.End
		}
	}
	return append(spans, source.Span{Start: from, End: section.Span.End})
}
