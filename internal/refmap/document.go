package refmap

import (
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// Document is something that can be cited, and the references to it.
type Document struct {
	Target annotation.Target
	// Path is empty if the target is not a file that exists, and Page is nil unless that file is Markdown.
	Path string
	Page *corpus.Page
	// References are in the order of their places.
	References []*check.Reference
	// Sections are the whole document, its parts in order, and then the cited anchors that it lacks.
	Sections []*Section
}

// Section is a part of a document, and the references to it.
type Section struct {
	markdown.Part
	// Unknown marks an anchor that is cited but was not found.
	Unknown bool
	// References leaves out those to the sections inside this one, which Total counts too.
	References []*check.Reference
	Total      int

	implemented, tested bool
}

// Untested reports whether code implements the section although nothing tests it or a section inside it.
func (s *Section) Untested() bool { return s.implemented && !s.tested }

// IsWhole reports whether the section is the document as a whole.
func (s *Section) IsWhole() bool { return s.Depth == 0 }

// Heading returns the words by which to show the section.
func (s *Section) Heading() string {
	switch {
	case s.IsWhole():
		return "The document as a whole"
	case s.Title == "":
		return "#" + s.Anchor
	}
	return s.Title
}

// divide shares the document's references among its sections.
func (d *Document) divide() {
	indexOf := func(anchor string) (int, bool) { return 0, anchor == "" }
	d.Sections = []*Section{{}}
	if d.Page != nil {
		outline := d.Page.Outline()
		indexOf, d.Sections = outline.IndexOf, nil
		for _, part := range outline.Parts {
			d.Sections = append(d.Sections, &Section{Part: part})
		}
	}
	unknown := map[string]int{}
	for _, reference := range d.References {
		index, known := indexOf(reference.Anchor)
		if name := markdown.Fold(reference.Anchor); !known {
			if unknown[name] == 0 {
				unknown[name] = len(d.Sections)
				d.Sections = append(d.Sections, &Section{Part: markdown.Part{Anchor: name, Depth: 1}, Unknown: true})
			}
			index = unknown[name]
		}
		section, relation := d.Sections[index], RelationOf(reference)
		section.References = append(section.References, reference)
		section.implemented = section.implemented || relation == project.Implements && known && d.Path != ""
		section.tested = section.tested || relation == project.Tests && known
	}
	for _, section := range slices.Backward(d.Sections) {
		if section.Total += len(section.References); !section.IsWhole() {
			parent := d.Sections[section.Parent]
			parent.Total, parent.tested = parent.Total+section.Total, parent.tested || section.tested
		}
	}
}

// Title returns the first heading, less the document's number if it starts with that.
func (d *Document) Title() string {
	const separators = " :.-–—"
	title, series := d.Sections[0].Title, d.Target.Series
	rest := title
	if len(title) > len(series) && strings.EqualFold(title[:len(series)], series) {
		rest = strings.TrimLeft(title[len(series):], separators)
	}
	after := strings.TrimLeft(rest, "0123456789.")
	if number := strings.TrimRight(rest[:len(rest)-len(after)], "."); number != "" && annotation.NormalNumber(number) == d.Target.Name {
		return strings.TrimLeft(after, separators)
	}
	return title
}

// Missing reports whether the target is known not to exist.
func (d *Document) Missing() bool { return d.Path == "" && d.References[0].Status == resolve.NotFound }

// Status returns the first word of a numbered document's status, or "" if there is none.
func (d *Document) Status() string {
	if d.Page == nil || d.Target.Kind != annotation.Numbered {
		return ""
	}
	return d.Page.Status().Word
}

// Retired reports whether the document is no longer in force.
func (d *Document) Retired() bool { return corpus.Status{Word: d.Status()}.Retired() }

// Coverage is how much of a document is cited.
type Coverage struct {
	// Sections counts the parts that the document has, and Cited those that a reference names.
	Sections, Cited int
	// Untested may include the document as a whole.
	Untested []*Section
}

// Coverage counts the document's sections.
func (d *Document) Coverage() (coverage Coverage) {
	for _, section := range d.Sections {
		if section.Untested() {
			coverage.Untested = append(coverage.Untested, section)
		}
		if !section.IsWhole() && !section.Unknown {
			coverage.Sections++
			coverage.Cited += min(len(section.References), 1)
		}
	}
	return coverage
}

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

// Trouble says why a reference's target is missing or retired, and is empty if it is neither.
func Trouble(reference *check.Reference) string {
	if reference.Status != resolve.NotFound && reference.Status != resolve.Stale {
		return ""
	}
	problem := reference.Problems[0]
	// In a string, for one, a missing target is no more than a hint.
	if reference.Status == resolve.NotFound && reference.Worst == finding.Broken {
		return "BROKEN: " + problem.Message
	}
	return problem.Message
}
