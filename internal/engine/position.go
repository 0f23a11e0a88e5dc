package engine

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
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
func (e *Engine) References(name string) ([]*check.Reference, error) {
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
	for _, reference := range result.References {
		if holds(reference) {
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

// Synopsis is what a reference leads to, in brief.
type Synopsis struct {
	// Title and Status are the document's, and Heading is the section's. Any may be empty.
	Title, Status, Heading string
	refmap.Quote
}

// Synopsis quotes at most limit lines of the Markdown that a reference cites.
func (e *Engine) Synopsis(reference *check.Reference, limit int) Synopsis {
	if reference.Path == "" {
		return Synopsis{}
	}
	cited := refmap.QuoteCited(limit, refmap.Cited(e.Workspace.Library, []*check.Reference{reference})...)[0]
	synopsis := Synopsis{Title: cited.Document.Title(), Status: cited.Document.Status(), Quote: cited.Quote}
	if !cited.IsWhole() {
		synopsis.Heading = cited.Title
	}
	return synopsis
}
