package rebinding

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Loss is a shift, however long ago, that nothing has put right since. Intended is in the latest version.
type Loss struct {
	Shift
	// Commit is empty for a change in the working tree.
	Commit git.ObjectID

	// onto is what the annotation was bound to just afterwards, and lines and body are the former construct's.
	onto        attach.Binding
	lines, body body
}

// Losses follows some annotations of a working file back to where each was written, reworded or moved on purpose.
// It returns, by offset, those that have been parted from their constructs since.
func Losses(tracer *lineage.Tracer, now *Version, annotations []annotation.Annotation) map[int]Loss {
	if !now.HasLanguage() || len(annotations) == 0 {
		return nil
	}
	w := &walk{tracer: tracer, now: now}
	trails := make([]*trail, len(annotations))
	for i, found := range annotations {
		trails[i] = &trail{at: found}
	}
	w.step(&stop{version: now, trails: trails}, "", tracer.Committed(now.Path))
	for len(w.stops) > 0 {
		next := w.stops[0]
		w.stops = slices.Delete(w.stops, 0, 1)
		if len(next.trails) > 0 && tracer.Err() == nil {
			commit, parents := tracer.Parents(next.Revision)
			w.step(next, commit, parents)
		}
		next.version.Close()
	}
	losses := map[int]Loss{}
	for i, found := range annotations {
		if loss, ok := trails[i].outcome(now, found); ok {
			losses[found.Span.Start] = loss
		}
	}
	return losses
}

// walk goes back through the revisions of one file. At a merge, each annotation takes the side that it came from.
type walk struct {
	tracer *lineage.Tracer
	now    *Version
	// stops are in order of age, so that each is read once.
	stops []*stop
}

// stop is a revision, and the annotations that have been followed as far as it.
type stop struct {
	lineage.Revision
	version *Version
	trails  []*trail
}

// trail is the past of one annotation.
type trail struct {
	// at is the annotation in the earliest version that it has been followed to.
	at annotation.Annotation
	// losses has the latest first.
	losses []Loss
}

func (w *walk) stopAt(revision lineage.Revision) *stop {
	i, found := slices.BinarySearchFunc(w.stops, revision.Age, func(s *stop, age int) int { return cmp.Compare(s.Age, age) })
	if !found {
		// The name that the file has now decides its language, so that both sides are read alike.
		version := newVersion(w.now.Project, w.now.language, &source.File{Path: w.now.Path, Text: w.tracer.Text(revision)})
		w.stops = slices.Insert(w.stops, i, &stop{Revision: revision, version: version})
	}
	return w.stops[i]
}

// side is one parent of a revision.
type side struct {
	*VersionPair
	to *stop
}

// step takes the annotations of a stop back over the commit that made it.
func (w *walk) step(from *stop, commit git.ObjectID, parents []lineage.Revision) {
	sides := make([]side, len(parents))
	for i, parent := range parents {
		to := w.stopAt(parent)
		sides[i] = side{NewVersionPair(to.version, from.version, nil), to}
	}
	for _, t := range from.trails {
		t.follow(sides, commit)
	}
}

// follow takes the side on which the annotation had the same code or, failing that, the first on which it lost it.
func (t *trail) follow(sides []side, commit git.ObjectID) {
	traced := make([]*Kept, len(sides))
	for i, s := range sides {
		kept, ok := s.Trace(t.at)
		if !ok {
			kept, ok = s.traceRetargeted(t.at)
		}
		if ok && !s.MayDiffer(kept) {
			t.goTo(s, kept)
			return
		}
		if ok {
			traced[i] = &kept
		}
	}
	for i, kept := range traced {
		if kept != nil && sides[i].isOnSameCode(*kept) {
			t.goTo(sides[i], *kept)
			return
		}
	}
	for i, kept := range traced {
		if kept == nil {
			continue
		}
		s := sides[i]
		onto := s.After.Bind(kept.Now.Span.Start)
		was := s.Before.Bind(kept.Was.Span.Start)
		if onto.Attachment != attach.Orphan && s.Before.IsLocalValue(was) {
			continue
		}
		shift, ok := s.Shift(*kept)
		if !ok {
			continue
		}
		former := shift.Former
		if shift.Rule == rule.Rebound && s.Before.opensPassage(was, onto) {
			return
		}
		t.losses = append(t.losses, Loss{shift, commit, onto, linesOf(s.Before.textOf(former.Span)), s.Before.bodyOf(former.Span)})
		t.goTo(s, *kept)
		return
	}
}

// opensPassage is true of a declaration that was the first of some statements, in a function or a script.
// An annotation there speaks for them all, and is nearly always still right when that one has gone.
func (v *Version) opensPassage(was, onto attach.Binding) bool {
	isValue := was.Construct.Kind == attach.Variable || was.Construct.Kind == attach.Constant
	return isValue && onto.Attachment == attach.ToStatement || v.isLocal(was)
}

func (t *trail) goTo(s side, kept Kept) {
	t.at = kept.Was
	s.to.trails = append(s.to.trails, t)
}

// outcome returns the loss of the construct that the annotation was put on, as things stand now.
func (t *trail) outcome(now *Version, found annotation.Annotation) (Loss, bool) {
	var first *Loss
	for _, loss := range slices.Backward(t.losses) {
		if first == nil {
			first = &loss
		} else if isOn(loss.onto, first.Former) {
			first = nil
		}
	}
	if first == nil {
		return Loss{}, false
	}
	loss, binding := *first, now.Bind(found.Span.Start)
	if loss.Rule == rule.Orphaned {
		return loss, binding.Attachment == attach.Orphan
	}
	loss.Intended = cmp.Or(now.counterpart(loss.Former, loss.lines, found.Span.Start), now.renamed(loss))
	switch {
	case loss.Intended != nil && loss.Intended.Span == binding.Code:
		loss.Rule = rule.Orphaned
		return loss, binding.Attachment == attach.Orphan
	case loss.Intended != nil:
		loss.Rule = rule.Displaced
		// It is the same annotation, though it may have a new target.
		loss.Comment.Lines[loss.Comment.Index] = wordsOf(now.LineAt(found.Span.Start))
		return loss, !now.hasCopy(found, loss.Intended)
	case binding.Attachment == attach.Orphan:
		loss.Rule = rule.Orphaned
	default:
		loss.Rule = rule.Rebound
	}
	return loss, true
}

// renamed returns the one construct that has most of the body of a displaced annotation's, or nil.
func (v *Version) renamed(loss Loss) (found *attach.Construct) {
	if loss.Rule != rule.Displaced || v.declares(loss.Former.Name) {
		return nil
	}
	const most = 0.7
	constructs := v.constructs()
	for i := range constructs {
		if constructs[i].Kind != loss.Former.Kind {
			continue
		}
		if other := v.bodyOf(constructs[i].Span); min(loss.body.shareIn(other), other.shareIn(loss.body)) < most {
			continue
		}
		if found != nil {
			return nil
		}
		found = &constructs[i]
	}
	return found
}

// hasCopy reports whether a construct has been given an annotation's words again.
func (v *Version) hasCopy(found annotation.Annotation, construct *attach.Construct) bool {
	above := v.commentAbove(construct)
	return slices.ContainsFunc(v.worded(v.firstWords(found)), func(other annotation.Annotation) bool { return above.Contains(other.Span.Start) })
}
