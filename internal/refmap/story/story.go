// Package story puts a file in the order of its design: each cited section, then the code that cites it.
package story

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/source"
)

// Story is one file in the order of its design.
type Story struct {
	Path      string
	Documents []DocumentGroup
	// Unreferenced are the constructs that no reference is attached to, in source order.
	Unreferenced []Unreferenced
	// Abridged is set if any text or code was cut short.
	Abridged bool
}

// DocumentGroup is what one document explains.
type DocumentGroup struct {
	Document *refmap.Referent
	Sections []SectionGroup
}

// SectionGroup is a section's text and the code that cites it.
type SectionGroup struct {
	Section  *refmap.Section
	Quote    refmap.Quote
	Listings []CitingCode
}

// CitingCode is a reference and its code. Code is shown once, so it is empty if ShownUnder names an earlier section.
type CitingCode struct {
	Reference  *check.Reference
	Code       []Line
	ShownUnder string
}

// Unreferenced is a construct with no reference of its own.
type Unreferenced struct {
	attach.Construct
	// Partly is set if a reference is attached to some code inside it.
	Partly bool
	// Members are the functions and tests inside it. A full story has Code instead.
	Members []attach.Construct
	Code    []Line
}

// The lengths, in lines, beyond which a story is abridged unless it is shown in full.
const (
	quoteLimit = 24
	codeLimit  = 50
)

// Build returns the story of a file, given its outline and the documents that its bound references cite.
func Build(file *source.File, outline []attach.Construct, documents []*refmap.Referent, full bool) *Story {
	documents = slices.Clone(documents)
	weights := map[*refmap.Referent]weight{}
	for _, document := range documents {
		weights[document] = weigh(document)
	}
	slices.SortStableFunc(documents, func(a, b *refmap.Referent) int { return weights[b].compare(weights[a]) })

	b := newBuilder(file, documents, full)
	story := &Story{Path: file.Path}
	for _, document := range documents {
		story.Documents = append(story.Documents, b.documentGroup(document))
	}
	story.Unreferenced = b.unreferenced(outline)
	story.Abridged = b.abridged
	return story
}

// weight is how much of a file a document explains.
type weight struct{ pieces, bytes int }

func weigh(document *refmap.Referent) (w weight) {
	counted := map[source.Span]bool{}
	for _, reference := range document.References {
		// A document that is not there explains nothing.
		if code := reference.Binding.Code; !counted[code] && document.Path != "" {
			counted[code] = true
			w = weight{w.pieces + 1, w.bytes + code.End - code.Start}
		}
	}
	return w
}

func (w weight) compare(other weight) int {
	return cmp.Or(cmp.Compare(w.pieces, other.pieces), cmp.Compare(w.bytes, other.bytes))
}

func (b *builder) documentGroup(document *refmap.Referent) DocumentGroup {
	limit := quoteLimit
	if b.full {
		limit = 0
	}
	group := DocumentGroup{Document: document}
	for _, section := range refmap.QuoteCited(limit, document) {
		cited := SectionGroup{Section: section.Section, Quote: section.Quote}
		b.abridged = b.abridged || cited.Quote.Omitted > 0
		for _, reference := range section.References {
			cited.Listings = append(cited.Listings, b.listing(reference))
		}
		group.Sections = append(group.Sections, cited)
	}
	return group
}

// unreferenced lists the outermost constructs that hold no reference, and the innermost that hold one but have none of their own.
func (b *builder) unreferenced(outline []attach.Construct) (left []Unreferenced) {
	done, next := 0, 0
	for i, construct := range outline {
		span := construct.Span
		for ; next < len(b.pieces) && b.pieces[next].code.Start <= span.Start; next++ {
			done = max(done, b.pieces[next].code.End)
		}
		partly := next < len(b.pieces) && span.Contains(b.pieces[next].code.Start)
		hasMembers := i+1 < len(outline) && span.Contains(outline[i+1].Span.Start)
		if span.Start < done || partly && hasMembers {
			continue
		}
		done = span.End
		entry := Unreferenced{Construct: construct, Partly: partly}
		if b.full {
			entry.Code = b.lines(&piece{first: construct.Line, last: construct.EndLine, code: span})
		} else {
			entry.Members = functionsIn(span, outline[i+1:])
		}
		left = append(left, entry)
	}
	return left
}

// functionsIn returns the functions at the start of an outline that lie in span.
func functionsIn(span source.Span, outline []attach.Construct) (functions []attach.Construct) {
	for _, construct := range outline {
		if !span.Contains(construct.Span.Start) {
			break
		}
		if isFunction(&construct) {
			functions = append(functions, construct)
		}
	}
	return functions
}

func isFunction(construct *attach.Construct) bool {
	return construct.Kind == attach.Function || construct.Kind == attach.Method || construct.Kind == attach.Test
}
