package rebinding

import (
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// Pair is two versions of one file.
type Pair struct {
	Before, After *Version
	diff          func() linediff.Diff
}

// NewPair takes the diff of the two texts from a caller that has it. Diff may be nil.
func NewPair(before, after *Version, diff func() linediff.Diff) *Pair {
	if diff == nil {
		diff = sync.OnceValue(func() linediff.Diff { return linediff.Compare(before.Text, after.Text) })
	}
	return &Pair{before, after, diff}
}

// Kept is an annotation whose first line has the same words in both versions.
type Kept struct{ Was, Now annotation.Annotation }

// Trace finds an annotation in the earlier version: by its words alone or, of several alike, on the line that it came from.
func (p *Pair) Trace(now annotation.Annotation) (Kept, bool) {
	words := p.After.firstWords(now)
	alike := p.Before.worded(words)
	switch len(alike) {
	case 0:
		return Kept{}, false
	case 1:
		return Kept{alike[0], now}, true
	}
	// The same place among as many, above the same code, spares the diff.
	if copies := p.After.worded(words); len(copies) == len(alike) {
		kept := Kept{alike[min(indexFrom(copies, now.Span.Start), len(alike)-1)], now}
		if p.After.HasLanguage() && !p.MayDiffer(kept) {
			return kept, true
		}
	}
	line := p.oldLine(now.Span.Start)
	i, found := slices.BinarySearchFunc(alike, line, func(was annotation.Annotation, line int) int { return p.Before.Line(was.Span.Start) - line })
	if !found {
		return Kept{}, false
	}
	return Kept{alike[i], now}, true
}

// oldLine returns the number that the line at an offset of the later version had, or 0 if it has changed.
func (p *Pair) oldLine(offset int) int {
	if old, kept := p.diff().OldLines(p.After.Line(offset)).Kept(); kept {
		return old
	}
	return 0
}
