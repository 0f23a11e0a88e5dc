package lineage

import (
	"cmp"
	"slices"
	"sort"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// LostAnchor is an anchor that a page once had.
type LostAnchor struct {
	// Commit is the one that took the anchor away.
	Commit git.ObjectID
	// Replacement is the anchor that now stands for the same passage, or empty if none does.
	Replacement string
	Match       Overlap

	// page is the last version that had the anchor.
	page *markdown.Index
}

// Overlap is how much a passage has in common with its replacement.
type Overlap int

// The matches, from the weakest.
const (
	Unrelated Overlap = iota
	// SamePlace is a new anchor where the old one was, over other words.
	SamePlace
	// Merged is a section that was already there, and now holds the passage's words.
	Merged
	// SameWords is a new anchor over much the same words.
	SameWords
)

// LostAnchor traces an anchor that a page lacks, and returns nil if the page never had it.
func (t *Tracer) LostAnchor(page *corpus.Page, name string) *LostAnchor {
	return t.losses.Get([2]string{page.Path, name}, func() *LostAnchor { return t.traceAnchor(page, name) })
}

// traceAnchor goes one version at a time, so that a heading which was renamed and later rewritten is still found.
func (t *Tracer) traceAnchor(page *corpus.Page, name string) *LostAnchor {
	versions := t.history(page.Path)
	last := slices.IndexFunc(versions, func(earlier git.FileChange) bool {
		_, had := t.page(earlier.Before).Anchor(name)
		return had
	})
	if last < 0 {
		return nil
	}
	from := t.page(versions[last].Before)
	lost := &LostAnchor{versions[last].Commit, name, SameWords, from}
	for i := last - 1; i >= -1; i-- {
		to := page.Index
		if i >= 0 {
			to = t.page(versions[i].Before)
		}
		if _, kept := to.Anchor(lost.Replacement); kept {
			from = to
			continue
		}
		anchor, _ := from.Anchor(lost.Replacement)
		// A version with no replacement may be from a side branch, so the search goes on.
		if next := t.replacementOf(anchor, step{from, to}); next.match != Unrelated {
			lost.Replacement, lost.Match = next.name, min(lost.Match, next.match)
			from = to
		}
	}
	if from != page.Index {
		return &LostAnchor{Commit: lost.Commit, page: lost.page}
	}
	return lost
}

// The shares of their words that two versions of one passage have in common: at least, and beyond doubt.
const alike, allButSame = 0.5, 0.9

// step is two versions of a page.
type step struct{ from, to *markdown.Index }

// alignment is what all the anchors of a step need.
type alignment struct {
	step
	diff               linediff.Diff
	oldLines, newLines *source.File
}

// replacementOf finds the anchor in a later version of a page that stands for what this one did.
func (t *Tracer) replacementOf(anchor markdown.Anchor, between step) replacement {
	a := t.alignments.Get(between, func() *alignment {
		from, to := between.from.Text, between.to.Text
		return &alignment{between, linediff.Compare(from, to), &source.File{Text: from}, &source.File{Text: to}}
	})
	place, _ := a.diff.NewLines(a.oldLines.Line(anchor.Offset))
	anchors := a.to.Anchors
	indexAt := func(line int) int {
		return sort.Search(len(anchors), func(i int) bool { return a.newLines.Line(anchors[i].Offset) >= line })
	}
	first, end := indexAt(place.Start), indexAt(place.End)
	best := a.best(anchor, anchors[first:end], true)
	if best.match == SameWords && best.score >= allButSame {
		return best
	}
	// Place decides between passages that read about alike.
	best.score += 0.25
	return slices.MaxFunc([]replacement{best, a.best(anchor, anchors[:first], false), a.best(anchor, anchors[end:], false)}, replacement.compare)
}

// replacement is an anchor that may stand for another. The zero value is none.
type replacement struct {
	name  string
	match Overlap
	score float64
}

func (r replacement) compare(other replacement) int {
	return cmp.Or(cmp.Compare(r.match, other.match), cmp.Compare(r.score, other.score))
}

func (a *alignment) best(anchor markdown.Anchor, candidates []markdown.Anchor, inPlace bool) (best replacement) {
	old := passageOf(a.from, anchor)
	for _, other := range candidates {
		if !annotation.IsCitable(other.Name) || other.Form != anchor.Form && (other.Form == markdown.Number || other.Form == markdown.Alias) {
			continue
		}
		now := passageOf(a.to, other)
		next := replacement{name: other.Name, score: now.words.likeness(old.words)}
		earlier, existed := a.from.Anchor(other.Name)
		switch {
		case next.score >= alike && (!existed || inPlace):
			next.match = SameWords
		case !existed && inPlace && now.isHeading == old.isHeading:
			next.match = SamePlace
		case !now.isHeading || !now.words.holds(old.words) || existed && old.isHeading && passageOf(a.from, earlier).words.holds(old.words):
			continue
		default:
			next.match = Merged
		}
		// Of the anchors of one heading, that of the same form wins.
		if other.Form == anchor.Form {
			next.score += 0.01
		}
		if next.compare(best) > 0 {
			best = next
		}
	}
	return best
}
