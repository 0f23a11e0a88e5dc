package rebinding

import (
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// VersionPair is two versions of one file.
type VersionPair struct {
	Before, After *Version
	diff          func() linediff.Diff
}

// NewVersionPair takes the diff of the two texts from a caller that has it. Diff may be nil.
func NewVersionPair(before, after *Version, diff func() linediff.Diff) *VersionPair {
	if diff == nil {
		diff = sync.OnceValue(func() linediff.Diff { return linediff.Compare(before.Text, after.Text) })
	}
	return &VersionPair{before, after, diff}
}

// Kept is an annotation whose first line has the same words in both versions.
type Kept struct{ Was, Now annotation.Annotation }

// Trace finds an annotation in the earlier version: by its words alone or, of several alike, on the line that it came from.
func (p *VersionPair) Trace(now annotation.Annotation) (Kept, bool) {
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

// IsOnlyOne reports whether no other annotation of the later version has the same words, so that this one is no copy.
func (p *VersionPair) IsOnlyOne(now annotation.Annotation) bool {
	return len(p.After.worded(p.After.firstWords(now))) == 1
}

// oldLine returns the number that the line at an offset of the later version had, or 0 if it has changed.
func (p *VersionPair) oldLine(offset int) int { return p.diff().OldLine(p.After.Line(offset)) }

// traceRetargeted finds an annotation whose target alone has changed, as when a document is renumbered.
func (p *VersionPair) traceRetargeted(now annotation.Annotation) (Kept, bool) {
	if now.Gloss == "" {
		return Kept{}, false
	}
	for _, was := range p.Before.annotationsIn(source.Span{End: len(p.Before.Text)}) {
		kept := Kept{was, now}
		if was.Gloss == now.Gloss && len(p.After.worded(p.Before.firstWords(was))) == 0 && !p.MayDiffer(kept) {
			return kept, true
		}
	}
	return Kept{}, false
}

// isOnSameCode reports whether an annotation is bound as it was, but for a rename or an edit of its statement.
func (p *VersionPair) isOnSameCode(kept Kept) bool {
	was, now := p.Before.Bind(kept.Was.Span.Start), p.After.Bind(kept.Now.Span.Start)
	switch {
	case was.Attachment != now.Attachment:
		return false
	case was.Attachment == attach.Orphan:
		return true
	case was.Construct == nil || now.Construct == nil:
		return was.Construct == now.Construct
	case was.Construct.Name == now.Construct.Name:
		return true
	}
	if was.Attachment != attach.ToConstruct || p.Before.IsLocalValue(was) {
		return false
	}
	return !p.After.hasNameOf(was.Construct, p.Before) && !p.Before.hasNameOf(now.Construct, p.After)
}
