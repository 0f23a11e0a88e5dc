package refmap

import "github.com/refcheck/ref-check/internal/source"

// Quote is some of a document's Markdown.
type Quote struct {
	Lines []string
	// Line is where it starts in the document, and Omitted is how many lines were cut from its end.
	Line, Omitted int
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
		quote := Quote{Lines: lines, Line: file.Line(spans[0].Start)}
		if limit > 0 && len(lines) > limit {
			end := limit
			for blank := limit; blank > limit/2; blank-- {
				if lines[blank] == "" { // a paragraph's end reads better than its middle
					end = blank
					break
				}
			}
			quote.Lines, quote.Omitted = lines[:end], len(lines)-end
		}
		return quote
	}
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
