package search

import (
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// Parts returns those of a page that can be cited, in order.
func Parts(in *project.Project, page *corpus.Page) (hits []Hit) {
	target, numbered := spelling(in, page.Path)
	parts := page.Outline().Parts
	for i, part := range parts {
		hit := Hit{Target: target, Page: page, Part: part, Own: source.Span{Start: part.Body, End: part.Span.End}, numbered: numbered}
		if i+1 < len(parts) {
			hit.Own.End = max(hit.Own.Start, min(hit.Own.End, parts[i+1].Span.Start))
		}
		if i > 0 {
			hit.Target += "#" + part.Anchor
		}
		if i == 0 || annotation.IsCitable(part.Anchor) {
			hits = append(hits, hit)
		}
	}
	return hits
}

// spelling names a document by its number, unless another claims that too, and any other file by its path.
func spelling(in *project.Project, name string) (target string, numbered bool) {
	document := in.DocumentAt(name)
	if document != nil && len(in.Series(document.Target.Series).Claimants(document.Target.Name)) == 1 {
		return in.Spell(document.Target, ""), true
	}
	relative, _ := filepath.Rel(in.Root, name) // both are relative to the top
	parts := strings.Split(filepath.ToSlash(relative), "/")
	for i, part := range parts {
		parts[i] = annotation.EscapeName(part)
	}
	return strings.Join(parts, "/"), document != nil
}
