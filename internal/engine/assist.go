package engine

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/cite/complete"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/rename"
	"github.com/refcheck/ref-check/internal/source"
)

// Complete returns what could be written at an offset in an annotation.
func (e *Engine) Complete(name string, offset int) (complete.List, error) {
	file, err := e.Workspace.Read(name)
	if err != nil {
		return complete.List{}, err
	}
	return complete.At(e.Workspace, e.input.Backends, file, offset)
}

// RepairsAt returns what --fix would ask about the findings that touch a span. Each choice is an edit of the file as it is now.
func (e *Engine) RepairsAt(name string, span source.Span) ([]fix.Question, error) {
	result, err := e.checkFile(name, nil)
	if err != nil {
		return nil, err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(found *check.Finding) bool {
		return found.Span.End < span.Start || span.End < found.Span.Start
	})
	var questions []fix.Question
	for review := range fix.New(e.Workspace, result, e.input.Backends).Reviews {
		questions = slices.AppendSeq(questions, review.Questions)
	}
	return questions, e.cancelled()
}

// Heading is one that can be renamed from some place.
type Heading struct {
	// Path and Offset say where it is.
	Path   string
	Offset int
	Words  string
	// From is the heading's line, or the annotation that cites it.
	From source.Span
}

// HeadingAt returns the heading at an offset, or the one that the annotation there names. It returns nil if there is none.
func (e *Engine) HeadingAt(name string, offset int) (*Heading, error) {
	subject, err := e.SubjectAt(name, offset)
	if subject == nil {
		return nil, err
	}
	page := e.page(subject.Path)
	if page == nil {
		return nil, nil
	}
	section := page.SectionAt(offset)
	if subject.Reference != nil {
		anchor, ok := page.Anchor(subject.Anchor)
		if !ok {
			return nil, nil
		}
		section = page.HeadingOf(anchor)
	}
	if section == nil {
		return nil, nil
	}
	words := rename.HeadingWords(page.Text, section)
	return &Heading{subject.Path, section.Span.Start, string(page.Text[words.Start:words.End]), subject.Span}, nil
}
