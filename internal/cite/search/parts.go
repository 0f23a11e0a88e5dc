package search

import (
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// Parts returns those of a page that can be cited, in order.
func Parts(in *project.Project, page *corpus.Page) (hits []Hit) {
	target, numbered := spelling(in, page.Path)
	outline := page.Outline()
	for i, part := range outline.Parts {
		hit := Hit{Target: annotation.WithAnchor(target, part.Anchor), Page: page, Part: part, Own: outline.OwnSpan(i), numbered: numbered}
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
	parts := strings.Split(source.Relative(in.Root, name), "/")
	for i, part := range parts {
		parts[i] = annotation.EscapeName(part)
	}
	return strings.Join(parts, "/"), document != nil
}
