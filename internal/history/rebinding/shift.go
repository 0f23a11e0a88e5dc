package rebinding

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Shift is an annotation's parting from its construct by a change to the code alone.
type Shift struct {
	// Rule is Displaced, Rebound or Orphaned.
	Rule rule.ID
	// Former is the construct in the earlier version and Intended, for one that is displaced, the same in the later.
	Former, Intended *attach.Construct
	// Comment is the block that the annotation was in.
	Comment check.FormerComment
}

// Shift reports false for an annotation that is still on its construct, under any name, or was taken off it on purpose.
// It parses both versions, so ask MayDiffer first.
func (p *VersionPair) Shift(kept Kept) (Shift, bool) {
	was := p.Before.Bind(kept.Was.Span.Start)
	if was.Attachment != attach.ToConstruct {
		return Shift{}, false
	}
	now := p.After.Bind(kept.Now.Span.Start)
	if now.Attachment == attach.None || now.Attachment == attach.InString || isOn(now, was.Construct) {
		return Shift{}, false
	}
	shift := Shift{Former: was.Construct, Comment: p.Before.commentAround(kept.Was, was.Block)}
	shift.Intended = p.displacedFrom(kept, was, now)
	switch {
	case shift.Intended != nil:
		shift.Rule = rule.Displaced
	case now.Attachment == attach.Orphan:
		shift.Rule = rule.Orphaned
	case p.isRebound(kept, was.Construct, now):
		shift.Rule = rule.Rebound
	}
	return shift, shift.Rule != ""
}

// isOn reports whether a binding is to a construct with the name of this one.
func isOn(binding attach.Binding, construct *attach.Construct) bool {
	return binding.Attachment == attach.ToConstruct && binding.Construct.Name == construct.Name
}

// Finding reports a displaced or rebound reference, which must be bound.
func (s Shift) Finding(reference *check.Reference, severity rule.Severity) *check.Finding {
	cited, now := reference.Name(), "the statement below it"
	switch reference.Binding.Attachment {
	case attach.ToConstruct:
		now = reference.Binding.Construct.String()
	case attach.ToStatement:
	default:
		now = "no construct"
	}
	message := fmt.Sprintf("%s was deleted, and its reference to %s now binds to %s", s.Former, cited, now)
	if s.Rule == rule.Displaced {
		message = fmt.Sprintf("new code parts %s from its reference to %s, which now binds to %s", s.Intended, cited, now)
	}
	found := reference.Finding(s.Rule, severity, message)
	found.Former, found.Intended, found.FormerComment = s.Former, s.Intended, s.Comment
	return found
}

// displacedFrom returns the annotation's construct if only new code stands between the two, or nil.
func (p *VersionPair) displacedFrom(kept Kept, was, now attach.Binding) *attach.Construct {
	// A comment beside or inside its construct cannot be parted from it.
	if !p.Before.standsAbove(was) || p.Before.IsLocalValue(was) || !p.After.hasNameOf(was.Construct, p.Before) || p.Before.isLocal(was) {
		return nil
	}
	intended := p.After.counterpart(was.Construct, linesOf(p.Before.textOf(was.Code)), now.Block.End)
	// Code that has been put around the construct speaks for it.
	if intended == nil || intended.Span.Start < max(now.Block.End, now.Code.End) {
		return nil
	}
	between := source.Span{Start: now.Block.End, End: intended.Span.Start}
	own := p.After.commentAbove(intended)
	if attach.SkipSpace(p.After.Text, between.Start) >= own.Start || p.holdsOldConstruct(between) || p.After.repeats(kept.Now, intended) {
		return nil
	}
	if p.tookItsPlace(was.Construct, now, intended) || p.isReworded(kept) || p.leftItsComment(kept, was, now, own) {
		return nil
	}
	return intended
}

// isLocal reports whether a bound construct is inside a function.
func (v *Version) isLocal(binding attach.Binding) bool {
	if v.IsLocalValue(binding) {
		return true
	}
	return !slices.ContainsFunc(v.named(binding.Construct.Name), func(other *attach.Construct) bool {
		return other.Span.Contains(binding.Code.Start) || binding.Code.Contains(other.Span.Start)
	})
}

// holdsOldConstruct is true of what an annotation was carried over, which is done on purpose.
func (p *VersionPair) holdsOldConstruct(span source.Span) bool {
	constructs := p.After.constructs()
	first, _ := slices.BinarySearchFunc(constructs, span.Start, func(c attach.Construct, offset int) int { return c.Span.Start - offset })
	for _, construct := range constructs[first:] {
		if construct.Span.Start >= span.End {
			break
		}
		// A name that is declared once more, as an overload is, is new code.
		if len(p.Before.named(construct.Name)) >= len(p.After.named(construct.Name)) {
			return true
		}
	}
	return false
}

// repeats reports whether the comment above a construct cites what an annotation elsewhere does.
func (v *Version) repeats(found annotation.Annotation, construct *attach.Construct) bool {
	return slices.ContainsFunc(v.annotationsIn(v.commentAbove(construct)), func(other annotation.Annotation) bool {
		return other.Target == found.Target && other.Anchor == found.Anchor
	})
}

// tookItsPlace reports whether the annotated code was renamed, and its old name given to something else, such as a wrapper.
func (p *VersionPair) tookItsPlace(old *attach.Construct, now attach.Binding, namesake *attach.Construct) bool {
	body := p.Before.bodyOf(old.Span)
	return now.Attachment == attach.ToConstruct && body.shareIn(p.After.bodyOf(now.Code)) > body.shareIn(p.After.bodyOf(namesake.Span))
}

// isReworded reports whether a later line of the gloss has changed.
func (p *VersionPair) isReworded(kept Kept) bool {
	was, now := wordsOf(p.Before.textOf(kept.Was.Span)), wordsOf(p.After.textOf(kept.Now.Span))
	if was == now[:min(len(now), len(was))] {
		return false
	}
	// New code may also have been put between two of its lines.
	last := p.Before.LineAt(kept.Was.Span.End - 1)
	return !bytes.Contains(p.After.Text[kept.Now.Span.End:], bytes.TrimSpace(last))
}

// leftItsComment reports whether the words that opened the annotation's comment are now in own, the construct's, and no longer above it.
func (p *VersionPair) leftItsComment(kept Kept, was, now attach.Binding, own source.Span) bool {
	above := p.Before.commentAround(kept.Was, was.Block)
	first := slices.IndexFunc(above.Lines[:above.Index], func(words string) bool { return words != "" })
	if first < 0 {
		return false
	}
	opening := above.Lines[first]
	return slices.Contains(p.After.wordsByLine(own), opening) && !slices.Contains(p.After.wordsByLine(now.Block), opening)
}

// isRebound reports whether the annotation's construct is gone and code that was already there has taken its place.
func (p *VersionPair) isRebound(kept Kept, old *attach.Construct, now attach.Binding) bool {
	if now.Attachment != attach.ToConstruct && now.Attachment != attach.ToStatement {
		return false
	}
	// An annotation that was carried to other code was put there on purpose.
	if p.oldLine(kept.Now.Span.Start) != p.Before.Line(kept.Was.Span.Start) {
		return false
	}
	return p.wasNeighbour(now, old) && !p.stillHas(old) && !p.hadItsOwn(kept, now)
}

// wasNeighbour tells code that was there before from the old construct under a new name.
// An outline leaves out what is local to a function, so that is known by its first line.
func (p *VersionPair) wasNeighbour(now attach.Binding, old *attach.Construct) bool {
	return p.oldLine(now.Code.Start) > old.EndLine || now.Attachment == attach.ToConstruct && p.Before.hasNameOf(now.Construct, p.After)
}

func (p *VersionPair) stillHas(old *attach.Construct) bool {
	text := bytes.TrimSpace(p.Before.textOf(old.Span))
	return bytes.Count(p.After.Text, text) >= bytes.Count(p.Before.Text, text) || p.After.hasNameOf(old, p.Before)
}

// hadItsOwn reports whether the neighbour already had this annotation: a diff cannot tell which of two equal lines went.
func (p *VersionPair) hadItsOwn(kept Kept, now attach.Binding) bool {
	alike := p.Before.worded(p.After.firstWords(kept.Now))
	later := alike[indexFrom(alike, kept.Was.Span.Start+1):]
	return slices.ContainsFunc(later[:min(len(later), lookDown)], func(other annotation.Annotation) bool {
		was := p.Before.Bind(other.Span.Start)
		if was.Attachment == attach.ToConstruct && now.Attachment == attach.ToConstruct {
			return isOn(now, was.Construct)
		}
		return bytes.Equal(bytes.TrimSpace(p.Before.LineAt(was.Code.Start)), bytes.TrimSpace(p.After.LineAt(now.Code.Start)))
	})
}
