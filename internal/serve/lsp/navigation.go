package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/source"
)

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) (protocol.DefinitionResult, error) {
		subject, err := r.subjectAt(params.Position)
		if subject == nil || subject.Reference == nil {
			return nil, err
		}
		if destination, ok := r.destination(subject.Reference); ok {
			return &destination, nil
		}
		return nil, nil
	})
}

func (r *request) destination(reference *check.Reference) (protocol.Location, bool) {
	name, line, ok := r.Destination(reference)
	if !ok {
		return protocol.Location{}, false
	}
	return r.location(r.Workspace.Abs(name), line), true
}

// DocumentLink leaves URLs to the editor, which finds them itself.
func (s *server) DocumentLink(ctx context.Context, params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) ([]protocol.DocumentLink, error) {
		references, err := r.References(r.name)
		var links []protocol.DocumentLink
		for _, reference := range references {
			if destination, ok := r.destination(reference); ok {
				// Editors read "#L12" as a line of a file.
				target := destination.URI + uri.URI(fmt.Sprintf("#L%d", destination.Range.Start.Line+1))
				links = append(links, protocol.DocumentLink{Range: r.file.rangeOf(citedSpan(reference.Annotation)), Target: &target})
			}
		}
		return links, err
	})
}

// citedSpan holds an annotation's target and anchor.
func citedSpan(found annotation.Annotation) source.Span {
	return source.Span{Start: found.TargetSpan.Start, End: max(found.TargetSpan.End, found.AnchorSpan.End)}
}
