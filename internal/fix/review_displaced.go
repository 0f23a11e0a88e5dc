package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// askOfDisplaced comes before all other questions, since a comment that has been edited may no longer be known for the same one.
func (r *Review) askOfDisplaced(yield func(Question) bool) (goOn bool) {
	r.displaced = slices.Clone(r.draft.pending)
	for len(r.displaced) > 0 {
		problems := r.fixer.problemsAt(r.draft, r.displaced[0])
		r.displaced = r.displaced[1:]
		i := slices.IndexFunc(problems, (*problem).isDisplaced)
		if i < 0 {
			continue
		}
		r.asked = problems[i]
		if !yield(r.asked.question()) {
			return false
		}
	}
	return true
}

// reopen checks the file again after a choice about a displaced annotation. What has moved with that one is displaced no more.
func (r *Review) reopen(choice Choice) {
	follow := func(offset int) (int, bool) {
		if choice.move != nil {
			return afterMove(choice.move, offset), true
		}
		return edit.FollowOffset(choice.Edits, offset), !edit.Removes(choice.Edits, offset)
	}
	followAll := func(offsets []int) (moved []int) {
		for _, offset := range offsets {
			if now, kept := follow(offset); kept {
				moved = append(moved, now)
			}
		}
		slices.Sort(moved)
		return moved
	}
	var known []*check.Finding
	for _, found := range r.draft.checked.Findings {
		start, kept := follow(found.Span.Start)
		isMended := found.Rule == rule.Displaced && edit.Removes(choice.Edits, found.Span.Start)
		if kept && needsHistory(found) && !isMended {
			span := found.Span.Shift(start - found.Span.Start)
			span.End = min(span.End, len(r.File.Text))
			known = append(known, found.At(source.PlaceOf(r.File.File, span)))
		}
	}
	r.draft.version.Close()
	d, err := r.fixer.newDraft(r.draft.project, r.File, known...)
	if err != nil {
		r.fixer.Failures = append(r.fixer.Failures, err)
	}
	d.pending, r.displaced = followAll(r.draft.pending), followAll(r.displaced)
	r.draft = d
}
