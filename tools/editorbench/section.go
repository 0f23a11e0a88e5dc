//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/markdown"
)

// place is a position in a file.
type place struct {
	path, text string
	position   protocol.Position
}

// section is one that is cited.
type section struct {
	anchor string
	count  int
	// Title is in the document's first heading. Typing a letter at heading or citer, which is the last, breaks that citer.
	title, heading, citer place
}

// mostCited returns the section that has most references by its slug, and so is the most costly to edit.
func mostCited(ctx context.Context, dir string) (section, error) {
	e, err := engine.Open(ctx, engine.Input{Dir: dir})
	if err != nil {
		return section{}, err
	}
	defer e.Close()
	outcome, err := e.Check(engine.CheckRequest{KeepReferences: true})
	if err != nil {
		return section{}, err
	}
	counts := map[*markdown.Section]int{}
	var best *check.Reference
	for _, reference := range outcome.References {
		if reference.Section == nil {
			continue
		}
		if anchor, _ := reference.Page.Anchor(reference.Anchor); anchor.Form == markdown.Slug {
			counts[reference.Section]++
			if best == nil || counts[reference.Section] >= counts[best.Section] {
				best = reference
			}
		}
	}
	if best == nil {
		return section{}, errors.New("no heading is cited")
	}
	citing, err := e.Workspace.Read(best.Place.File)
	if err != nil {
		return section{}, err
	}
	const intoHeading = len("###### ")
	document, text := e.Workspace.Abs(best.Path), best.Page.Text
	line, _, _ := bytes.Cut(text[best.Section.Span.Start:], []byte("\n"))
	return section{
		anchor: best.Anchor, count: counts[best.Section],
		title:   placeAt(document, text, best.Page.Sections[0].Span.Start+intoHeading),
		heading: placeAt(document, text, best.Section.Span.Start+len(bytes.TrimSpace(line))),
		citer:   placeAt(e.Workspace.Abs(citing.Path), citing.Text, best.AnchorSpan.End),
	}, nil
}

func placeAt(path string, text []byte, offset int) place {
	before := text[:min(offset, len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	position := protocol.Position{Line: uint32(bytes.Count(before, []byte("\n"))), Character: uint32(len(utf16.Encode(bytes.Runes(line))))}
	return place{path, string(text), position}
}
