package refmap

import "github.com/refcheck/ref-check/internal/source"

// Quote is some of a document's Markdown.
type Quote struct {
	Lines []string
	// Line is where it starts in the document, and Omitted is how many lines were cut from its end.
	Line, Omitted int
}

// Quoter returns a function that gives a section's text in no more than limit lines, or all of it if limit is 0.
// The text ends where a cited section inside it begins. For the whole document, it is the summary.
func (d *Document) Quoter(limit int) func(index int) Quote {
	if d.Page == nil {
		return func(int) Quote { return Quote{} }
	}
	file := &source.File{Text: d.Page.Text}
	return func(index int) Quote {
		if d.Sections[index].Unknown {
			return Quote{}
		}
		lines, start := d.Page.Prose(d.spanOf(index))
		quote := Quote{Lines: lines, Line: file.Line(start)}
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

func (d *Document) spanOf(index int) source.Span {
	if index == 0 {
		return d.Page.Summary()
	}
	span := source.Span{Start: d.Sections[index].Body, End: d.Sections[index].Span.End}
	for _, inner := range d.Sections[index+1:] {
		if !span.Contains(inner.Span.Start) {
			break
		}
		if inner.Total > 0 {
			span.End = inner.Span.Start
		}
	}
	return span
}
