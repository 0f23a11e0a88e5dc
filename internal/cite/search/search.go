// Package search finds the sections of a project's documents that are about some words.
package search

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check/gloss"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Hit is a section or passage, or a whole document.
type Hit struct {
	// Target is as an annotation anywhere in the project would write it.
	Target string
	Page   *corpus.Page
	markdown.Part
	// Own is its text, above any part inside it.
	Own source.Span

	numbered bool
	// counts holds the weighted uses of each term.
	counts []float64
	score  float64
}

// Annotation returns one that cites the hit, up to its gloss. Relation may be empty.
func (h *Hit) Annotation(relation string) string {
	if relation == "" {
		return annotation.Tag + " " + h.Target
	}
	return annotation.Tag + " " + h.Target + " [" + relation + "]"
}

// Query is what is sought, and where.
type Query struct {
	Workspace *project.Workspace
	Project   *project.Project
	// Files are the Markdown files to search.
	Files []string
	Words string
}

// Sections returns the hits, the best first, and the files that could not be read.
func Sections(query Query) (hits []Hit, unreadable []error) {
	terms := termsOf(query.Words)
	byFile, failures := make([][]Hit, len(query.Files)), make([]error, len(query.Files))
	_ = parallel.Each(len(query.Files), func(i int) error { // the caller reports a request that has ended
		byFile[i], failures[i] = query.hitsIn(query.Files[i], terms)
		return query.Workspace.Context().Err()
	})
	hits = slices.Concat(byFile...)
	rank(hits, len(terms))
	return hits, slices.DeleteFunc(failures, func(err error) bool { return err == nil || errors.Is(err, repo.ErrBinary) })
}

// termsOf returns stems, and also the numbers and the words of other scripts, which have none.
func termsOf(words string) []string {
	terms := gloss.Stems(words)
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		word = strings.TrimFunc(word, unicode.IsPunct)
		isPlain := !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsDigit(r) })
		if !isPlain && len(gloss.Stems(word)) == 0 {
			terms = append(terms, word)
		}
	}
	if len(terms) == 0 {
		return strings.Fields(strings.ToLower(words))
	}
	return terms
}

func (q Query) hitsIn(name string, terms []string) (hits []Hit, err error) {
	text, err := q.Workspace.Library.Text(name)
	if err != nil {
		return nil, err
	}
	// Most documents can be ruled out without a parse.
	if slices.Max(uses(text, terms)) == 0 {
		return nil, nil
	}
	page, err := q.Workspace.Library.Page(name)
	if err != nil {
		return nil, err
	}
	inTitle := uses([]byte(page.Title()), terms)
	for _, hit := range Parts(q.Project, page) {
		const headingWeight = 4
		hit.counts = uses(page.Text[hit.Own.Start:hit.Own.End], terms)
		inHeading := uses([]byte(hit.Title+" "+hit.Anchor), terms)
		if slices.Max(hit.counts)+slices.Max(inHeading) == 0 {
			continue
		}
		// A long text holds any word often.
		const usualLength = 1500
		dilution := max(1, float64(hit.Own.End-hit.Own.Start)/usualLength)
		for i := range terms {
			hit.counts[i] = hit.counts[i]/dilution + headingWeight*min(inHeading[i], 1) + min(inTitle[i], 1)
		}
		hits = append(hits, hit)
	}
	return hits, nil
}

func uses(text []byte, terms []string) []float64 {
	text = bytes.ToLower(text)
	counts := make([]float64, len(terms))
	for i, term := range terms {
		counts[i] = float64(bytes.Count(text, []byte(term)))
	}
	return counts
}

// rank sorts as BM25 does: a rare term counts for more, and each further use of a term for less.
func rank(hits []Hit, terms int) {
	for term := range terms {
		holders := 0.0
		for i := range hits {
			if hits[i].counts[term] > 0 {
				holders++
			}
		}
		rarity := math.Log(1 + float64(len(hits))/max(holders, 1))
		for i := range hits {
			count := hits[i].counts[term]
			hits[i].score += rarity * count / (count + 1.2)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score*b.standing(), a.score*a.standing()) })
}

// standing favours the numbered documents that are in force.
func (h *Hit) standing() float64 {
	switch {
	case h.Page.Status().Retired():
		return 0.5
	case h.numbered:
		return 1
	}
	return 0.8
}
