package engine

import (
	"bytes"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// checkFile checks one file's references, and nothing else. Bind may be nil.
func (e *Engine) checkFile(name string, bind func(*check.Reference) bool) (*check.Result, error) {
	result, err := check.New(e.Workspace, check.Options{Backends: e.input.Backends, KeepReferences: true, Bind: bind}).Files([]string{name})
	if err != nil {
		return nil, err
	}
	result.Finish()
	return result, e.cancelled()
}

// References returns those of one file, in order. Only those with findings are bound.
func (e *Engine) References(name string) ([]check.Reference, error) {
	result, err := e.checkFile(name, nil)
	if err != nil {
		return nil, err
	}
	return result.References, nil
}

// Subject is what a place in a file is about: the target of the annotation there, or the heading's section.
type Subject struct {
	// Span is the annotation up to its gloss, or the heading's first line.
	Span source.Span
	// Reference is bound. It is nil at a heading.
	Reference *check.Reference
	// Path is empty if the target is no file, and has its symbolic links followed. Anchor is empty for a whole file.
	Path, Anchor string
}

// SubjectAt returns nil away from annotations and headings. An offset just past either counts as in it.
func (e *Engine) SubjectAt(name string, offset int) (*Subject, error) {
	holds := func(reference *check.Reference) bool {
		return reference.Span.Start <= offset && offset <= reference.HeadEnd
	}
	result, err := e.checkFile(name, holds)
	if err != nil {
		return nil, err
	}
	for i := range result.References {
		if reference := &result.References[i]; holds(reference) {
			return &Subject{reference.Head(), reference, e.Workspace.RealName(reference.Path), reference.Anchor}, nil
		}
	}
	page := e.page(name)
	if page == nil {
		return nil, nil
	}
	section := page.SectionAt(offset)
	if section == nil || offset > lineAt(page.Text, section.Span.Start).End {
		return nil, nil
	}
	return &Subject{Span: lineAt(page.Text, section.Span.Start), Path: name, Anchor: section.Anchor}, nil
}

// page returns nil unless a file is Markdown that can be read.
func (e *Engine) page(name string) *corpus.Page {
	if source.KindOf(name) != source.Markdown {
		return nil
	}
	page, _ := e.Workspace.Library.Page(name) // a check says why it cannot be read
	return page
}

// lineAt returns the rest of a line, without its line end.
func lineAt(text []byte, start int) source.Span {
	length := bytes.IndexAny(text[start:], "\r\n")
	if length < 0 {
		length = len(text) - start
	}
	return source.Span{Start: start, End: start + length}
}

// Destination returns the line that a reference leads to: the start of its file, if it has no anchor that is found.
// It reports false if the reference leads to no file.
func (e *Engine) Destination(reference *check.Reference) (name string, line source.Span, ok bool) {
	name = reference.Path
	if presence, _ := e.Workspace.Lookup(name); name == "" || presence != repo.File {
		return "", source.Span{}, false
	}
	if reference.Anchor == "" {
		return name, source.Span{}, true
	}
	text, err := e.Workspace.Library.Text(name)
	if err != nil {
		return name, source.Span{}, true
	}
	file := &source.File{Path: name, Text: text}
	return name, lineAt(text, file.LineStart(anchorOffset(file, reference))), true
}

func anchorOffset(file *source.File, reference *check.Reference) int {
	if reference.Symbol != nil {
		return reference.Symbol.Span.Start
	}
	if reference.Page != nil {
		if anchor, ok := reference.Page.Anchor(reference.Anchor); ok && reference.Page.HeadingOf(anchor) == nil {
			return anchor.Offset
		}
	}
	if reference.Section != nil {
		return reference.Section.Span.Start
	}
	first, _, _ := annotation.Lines(reference.Anchor)
	offset, _ := file.OffsetOfLine(first)
	return offset
}

// Excerpt is what a reference leads to, in brief.
type Excerpt struct {
	// Title and Status are the document's, and Heading is the section's. Any may be empty.
	Title, Status, Heading string
	refmap.Quote
}

// Excerpt quotes at most limit lines of the Markdown that a reference cites.
func (e *Engine) Excerpt(reference *check.Reference, limit int) Excerpt {
	if reference.Path == "" {
		return Excerpt{}
	}
	document := refmap.Cited(e.Workspace.Library, []*check.Reference{reference})[0]
	index := slices.IndexFunc(document.Sections, func(section *refmap.Section) bool { return len(section.References) > 0 })
	excerpt := Excerpt{Title: document.Title(), Status: document.Status(), Quote: document.Quoter(limit)(index)}
	if index > 0 {
		excerpt.Heading = document.Sections[index].Title
	}
	return excerpt
}

// CitedPart is a section or passage, or a whole document, with the annotations that cite it or a part inside it.
type CitedPart struct {
	// Line is its first, and Anchor is empty for the whole document.
	Line   source.Span
	Anchor string
	Citers []Citer
}

// CitedParts shares the citers of a Markdown file among its parts, and leaves out the parts that have none.
func (e *Engine) CitedParts(name string, citers []Citer) []CitedPart {
	page := e.page(name)
	if page == nil || len(citers) == 0 {
		return nil
	}
	outline := page.Outline()
	parts := make([]CitedPart, len(outline.Parts))
	for i, part := range outline.Parts {
		parts[i] = CitedPart{Line: lineAt(page.Text, part.Span.Start), Anchor: part.Anchor}
	}
	if len(page.Sections) > 0 && page.Sections[0].Body == outline.Parts[0].Body {
		parts[0].Line = lineAt(page.Text, page.Sections[0].Span.Start)
	}
	for _, citer := range citers {
		for index, _ := outline.IndexOf(citer.Anchor); index > 0; index = outline.Parts[index].Parent {
			parts[index].Citers = append(parts[index].Citers, citer)
		}
	}
	parts[0].Citers = citers
	return slices.DeleteFunc(parts, func(part CitedPart) bool { return len(part.Citers) == 0 })
}

// CitersOf keeps those of a file's citers that cite an anchor, however they spell it, or a part inside it.
func (e *Engine) CitersOf(name, anchor string, citers []Citer) []Citer {
	if page := e.page(name); page != nil {
		outline := page.Outline()
		if index, ok := outline.IndexOf(anchor); ok {
			parts := e.CitedParts(name, citers)
			if at := slices.IndexFunc(parts, func(part CitedPart) bool { return part.Anchor == outline.Parts[index].Anchor }); at >= 0 {
				return parts[at].Citers
			}
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(citers), func(citer Citer) bool {
		return anchor != "" && markdown.Fold(citer.Anchor) != markdown.Fold(anchor)
	})
}

// ConstructOf returns the construct that a citer is bound to or lies in, or nil if that is none or cannot be known.
func (e *Engine) ConstructOf(citer Citer) *attach.Construct {
	name, inside := e.Workspace.Name(citer.File)
	if !inside {
		return nil
	}
	if subject, _ := e.SubjectAt(name, citer.Span.Start); subject != nil && subject.Reference != nil {
		return subject.Reference.Binding.Construct
	}
	return nil
}
