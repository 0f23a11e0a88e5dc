package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/report"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/resolve"
)

// hoverLines is the most of a section that is shown.
const hoverLines = 40

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) (*protocol.Hover, error) {
		subject, err := r.subjectAt(params.Position)
		if subject == nil || subject.Reference == nil {
			return nil, err
		}
		contents := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: r.describe(subject.Reference)}
		return &protocol.Hover{Contents: contents, Range: new(r.file.rangeOf(subject.Span))}, nil
	})
}

func (r *request) describe(reference *check.Reference) string {
	synopsis := r.Synopsis(reference, hoverLines)
	title := corpus.NameOf(reference.Target, reference.Path)
	if synopsis.Title != "" {
		title += ": " + synopsis.Title
	}
	if synopsis.Heading != "" {
		title += " › " + synopsis.Heading
	}
	heading := "**" + markdown.Escape(title) + "**"
	if synopsis.Status != "" {
		heading += " · " + markdown.Escape(synopsis.Status)
	}
	if reference.Status == resolve.NotFound || reference.Status == resolve.Unchecked {
		heading += " · " + string(reference.Status)
	}
	paragraphs := []string{heading, strings.Join(markdown.Quote(synopsis.Lines), "\n")}
	if synopsis.Omitted > 0 {
		paragraphs = append(paragraphs, "… "+report.Count(synopsis.Omitted, "more line"))
	}
	paragraphs = append(paragraphs, markdown.Escape(describeBinding(reference.Binding)))
	return strings.Join(slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" }), "\n\n")
}

func describeBinding(binding attach.Binding) string {
	switch {
	case binding.Attachment == attach.Orphan:
		return "Attached to nothing."
	case binding.Attachment == attach.ToFile:
		return "Attached to the file."
	case binding.Construct == nil:
		return ""
	case binding.Attachment == attach.ToConstruct:
		return fmt.Sprintf("Attached to %s.", binding.Construct)
	}
	return fmt.Sprintf("In %s.", binding.Construct)
}
