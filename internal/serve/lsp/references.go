package lsp

import (
	"cmp"
	"context"
	"encoding/json/v2"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/report"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) ([]protocol.Location, error) {
		subject, err := r.subjectAt(params.Position)
		if subject == nil || subject.Path == "" {
			return nil, err
		}
		citers, checked, err := s.checker.citers(ctx, r.Workspace.Abs(subject.Path))
		if err != nil {
			return nil, err
		}
		locations := checked.locations(r.CitersOf(subject.Path, subject.Anchor, citers))
		if !params.Context.IncludeDeclaration || len(locations) == 0 {
			return locations, nil
		}
		declaration, ok := r.location(r.path, subject.Span), true
		if subject.Reference != nil {
			declaration, ok = r.destination(subject.Reference)
		}
		if ok {
			locations = slices.Insert(locations, 0, declaration)
		}
		return locations, nil
	})
}

func (s *snapshot) locations(citers []engine.Citer) (locations []protocol.Location) {
	for _, citer := range citers {
		locations = append(locations, s.location(citer.File, citer.Span))
	}
	return locations
}

// lensData says which part of a document a code lens is on.
type lensData struct {
	URI    uri.URI `json:"uri"`
	Anchor string  `json:"anchor"`
}

// CodeLens only places the lenses. To name constructs takes a parse of each citing file, so it waits until one is shown.
func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	if source.KindOf(params.TextDocument.URI.Path()) != source.Markdown {
		return nil, nil
	}
	return s.about(ctx, params.TextDocument.URI, func(r *request) ([]protocol.CodeLens, error) {
		citers, _, err := s.checker.citers(ctx, r.path)
		if err != nil {
			return nil, err
		}
		var lenses []protocol.CodeLens
		for _, part := range r.CitedParts(r.name, citers) {
			data, err := json.Marshal(lensData{params.TextDocument.URI, part.Anchor})
			if err != nil {
				return nil, err
			}
			lenses = append(lenses, protocol.CodeLens{Range: r.file.rangeOf(part.Line), Data: data})
		}
		return lenses, nil
	})
}

// showReferences is the client's command that a lens runs, with a URI, a position and the citers' locations.
const showReferences = "ref-check.showReferences"

func (s *server) CodeLensResolve(ctx context.Context, lens *protocol.CodeLens) (*protocol.CodeLens, error) {
	var data lensData
	if err := json.Unmarshal(lens.Data, &data); err != nil {
		return nil, err
	}
	resolved, err := s.about(ctx, data.URI, func(r *request) (*protocol.CodeLens, error) {
		citers, checked, err := s.checker.citers(ctx, r.path)
		if err != nil {
			return nil, err
		}
		citers = r.CitersOf(r.name, data.Anchor, citers)
		address, addressErr := protocol.Marshal(data.URI)
		position, positionErr := protocol.Marshal(lens.Range.Start)
		locations, locationsErr := protocol.Marshal(checked.locations(citers))
		lens.Command = protocol.Command{Title: r.lensTitle(citers), Command: showReferences, Arguments: []protocol.LSPAny{address, position, locations}}
		return lens, errors.Join(addressErr, positionErr, locationsErr)
	})
	return cmp.Or(resolved, lens), err
}

// lensTitle counts citers, and names the constructs of the first few, or else their files.
func (r *request) lensTitle(citers []engine.Citer) string {
	const named = 3
	var names []string
	for _, citer := range citers[:min(len(citers), named)] {
		name := filepath.Base(citer.File)
		if construct := r.ConstructOf(citer); construct != nil && construct.Name != "" {
			name = construct.Name
		}
		names = append(names, inert.Line(name))
	}
	if len(citers) > named {
		names = append(names, "…")
	}
	return strings.TrimSuffix(report.Count(len(citers), "reference")+": "+strings.Join(slices.Compact(names), ", "), ": ")
}
