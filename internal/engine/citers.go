package engine

import (
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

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
