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

// Story is one file, retold.
type Story struct {
	Path     string
	Chapters []Chapter
	// Unreferenced are the constructs that no reference is attached to, in source order.
	Unreferenced []Unreferenced
	// Abridged is set if any text or code was cut short.
	Abridged bool
}

// Chapter is what one document explains.
type Chapter struct {
	Document *refmap.Document
	Scenes   []Scene
}

// Scene is a section's text and the code that cites it.
type Scene struct {
	Section   *refmap.Section
	Quote     refmap.Quote
	Citations []Citation
}

// Citation is a reference and its code. Code is told once, so it is empty if ToldUnder names an earlier scene.
type Citation struct {
	Reference *check.Reference
	Code      []Line
	ToldUnder string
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

// The lengths, in lines, beyond which a story is abridged unless it is told in full.
const (
	quoteLimit = 24
	codeLimit  = 50
)

// Tell returns the story of a file, given its outline and the documents that its bound references cite.
func Tell(file *source.File, outline []attach.Construct, documents []*refmap.Document, full bool) *Story {
	documents = slices.Clone(documents)
	weights := map[*refmap.Document]weight{}
	for _, document := range documents {
		weights[document] = weigh(document)
	}
	slices.SortStableFunc(documents, func(a, b *refmap.Document) int { return weights[b].compare(weights[a]) })

	t := newTeller(file, documents, full)
	story := &Story{Path: file.Path}
	for _, document := range documents {
		story.Chapters = append(story.Chapters, t.chapter(document))
	}
	story.Unreferenced = t.unreferenced(outline)
	story.Abridged = t.abridged
	return story
}

// weight is how much of a file a document explains.
type weight struct{ pieces, bytes int }

func weigh(document *refmap.Document) (w weight) {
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

func (t *teller) chapter(document *refmap.Document) Chapter {
	limit := quoteLimit
	if t.full {
		limit = 0
	}
	chapter, quote := Chapter{Document: document}, document.Quoter(limit)
	for i, section := range document.Sections {
		if len(section.References) == 0 {
			continue
		}
		scene := Scene{Section: section, Quote: quote(i)}
		t.abridged = t.abridged || scene.Quote.Omitted > 0
		for _, reference := range section.References {
			scene.Citations = append(scene.Citations, t.cite(reference))
		}
		chapter.Scenes = append(chapter.Scenes, scene)
	}
	return chapter
}

// unreferenced lists the outermost constructs that hold no reference, and the innermost that hold one but have none of their own.
func (t *teller) unreferenced(outline []attach.Construct) (left []Unreferenced) {
	done, next := 0, 0
	for i, construct := range outline {
		span := construct.Span
		for ; next < len(t.pieces) && t.pieces[next].code.Start <= span.Start; next++ {
			done = max(done, t.pieces[next].code.End)
		}
		partly := next < len(t.pieces) && span.Contains(t.pieces[next].code.Start)
		hasMembers := i+1 < len(outline) && span.Contains(outline[i+1].Span.Start)
		if span.Start < done || partly && hasMembers {
			continue
		}
		done = span.End
		entry := Unreferenced{Construct: construct, Partly: partly}
		if t.full {
			entry.Code = t.lines(&piece{first: construct.Line, last: construct.EndLine, code: span})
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
