package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Question is one finding, and what can be done about it.
type Question struct {
	Finding *check.Finding
	// Choices has the best first. It is empty if there is no repair, and the annotation cannot be removed safely.
	Choices []Choice

	problem *problem
}

// Review is the findings of one file that may be edited.
type Review struct {
	// File is the text that the edits of the latest question apply to.
	File *edit.File

	fixer *Fixer
	draft *draft
	// accepted holds the edits made since the draft was checked, a choice at a time.
	accepted [][]source.Edit
	// asked is the latest question's problem.
	asked *problem
	// displaced holds the offsets in the draft of the annotations that are yet to be asked about as displaced.
	displaced []int
	// closedGaps holds the comments, by their offsets in the draft, below which the blank line has been closed.
	closedGaps map[int]bool
}

// Reviews yields each file that has something to repair.
func (f *Fixer) Reviews(yield func(*Review) bool) {
	for d := range f.drafts {
		if !yield(&Review{File: d.File, fixer: f, draft: d}) {
			return
		}
	}
}

// Accept says that the caller has made a choice of the latest question, which gave this file.
func (r *Review) Accept(choice Choice, edited *edit.File) {
	r.File = edited
	if r.asked.isDisplaced() {
		r.reopen(choice)
		return
	}
	r.accepted = append(r.accepted, choice.Edits)
	if r.asked.found.Rule == rule.Orphaned && choice.Confidence > LastResort {
		r.closedGaps[r.asked.checked.Binding.Block.Start] = true
	}
}

// visit is an annotation, and the rules that it has been asked about.
type visit struct {
	offset int
	asked  []rule.ID
}

// Questions yields a question for each finding. To check the file again after every change would cost the square of their
// number, so an annotation that has changed is come back to after the others, when one check serves for all.
func (r *Review) Questions(yield func(Question) bool) {
	defer func() { r.draft.version.Close() }()
	if !r.askOfDisplaced(yield) {
		return
	}
	var visits []visit
	for _, offset := range r.draft.pending {
		visits = append(visits, visit{offset, []rule.ID{rule.Displaced}})
	}
	for {
		r.accepted, r.closedGaps = nil, map[int]bool{}
		var changed []visit
		for _, next := range visits {
			again, goOn := r.ask(&next, yield)
			if !goOn {
				return
			}
			if again {
				changed = append(changed, next)
			}
		}
		visits = r.recheck(changed)
		if len(visits) == 0 {
			return
		}
	}
}

// ask goes through the problems of one annotation until it changes.
func (r *Review) ask(v *visit, yield func(Question) bool) (changed, goOn bool) {
	for _, p := range r.fixer.problemsAt(r.draft, v.offset) {
		if slices.Contains(v.asked, p.found.Rule) {
			continue
		}
		if r.closedGaps[p.checked.Binding.Block.Start] && p.found.Rule == rule.Orphaned {
			return true, true
		}
		if !r.follow(p) {
			break
		}
		before := r.File
		r.asked, v.asked = p, append(v.asked, p.found.Rule)
		if !yield(p.question()) {
			return false, false
		}
		if r.File != before {
			return true, true
		}
	}
	return false, true
}

// follow moves a problem to where it is in the file now, and reports false if its annotation has been removed.
func (r *Review) follow(p *problem) bool {
	moved := *p.checked
	for _, edits := range r.accepted {
		if edit.Removes(edits, moved.Span.Start) {
			return false
		}
		moved.Annotation = edit.FollowAnnotation(edits, moved.Annotation)
		for _, span := range []*source.Span{&moved.Binding.Comment, &moved.Binding.Block, &moved.Binding.Code} {
			*span = edit.Follow(edits, *span)
		}
	}
	p.file, p.reference = r.File, &moved
	p.found = p.found.At(source.PlaceOf(r.File.File, moved.Span))
	return true
}

// recheck checks the file as it is now, and returns those of some annotations that are still there.
func (r *Review) recheck(visits []visit) []visit {
	for _, edits := range r.accepted {
		visits = slices.DeleteFunc(visits, func(v visit) bool { return edit.Removes(edits, v.offset) })
		for i, v := range visits {
			visits[i].offset = edit.FollowOffset(edits, v.offset)
		}
	}
	if len(visits) == 0 {
		return nil
	}
	d, err := r.fixer.newDraft(r.draft.project, r.File)
	if err != nil {
		r.fixer.Failures = append(r.fixer.Failures, err)
		return nil
	}
	r.draft.version.Close()
	r.draft = d
	return visits
}

func (p *problem) question() Question {
	choices := p.repairs()
	if len(choices) == 0 || choices[0].Confidence != Confident {
		choices = append(choices, p.lastResorts()...)
	}
	return Question{p.found, choices, p}
}
