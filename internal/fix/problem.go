package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/rule"
)

// problem is a finding, with all that a choice needs to know of its surroundings.
type problem struct {
	*Fixer
	// checked is the reference as it is in the draft.
	draft   *draft
	checked *check.Reference
	// file and reference are the same two after the choices that have been accepted since.
	file      *edit.File
	reference *check.Reference
	found     *check.Finding
	// respell is nil for an annotation.
	respell Respeller
}

// problemsAt returns what is wrong with one annotation, the most severe first.
func (f *Fixer) problemsAt(d *draft, offset int) (problems []*problem) {
	findings := d.checked.Findings
	first, _ := slices.BinarySearchFunc(findings, offset, func(found *check.Finding, offset int) int { return found.Span.Start - offset })
	for _, found := range findings[first:] {
		if found.Span.Start != offset {
			break
		}
		reference := check.ReferenceAt(d.checked.References, offset)
		if isRepairable(found) && reference != nil && reference.Binding.Attachment != attach.InString {
			problems = append(problems, &problem{f, d, reference, d.File, reference, found, nil})
		}
	}
	// What is wrong with a document that was never meant is beside the point.
	if slices.ContainsFunc(problems, func(p *problem) bool { return p.found.Rule == rule.Repointed }) {
		problems = slices.DeleteFunc(problems, func(p *problem) bool {
			return p.found.Rule == rule.Superseded || p.found.Rule == rule.Tombstoned || p.found.Rule == rule.Retired
		})
	}
	// To close the gap would attach it to the new code.
	if slices.ContainsFunc(problems, (*problem).isDisplaced) {
		problems = slices.DeleteFunc(problems, func(p *problem) bool { return p.found.Rule == rule.Orphaned })
	}
	slices.SortStableFunc(problems, func(a, b *problem) int { return int(b.found.Severity - a.found.Severity) })
	return problems
}

func (p *problem) isDisplaced() bool { return p.found.Rule == rule.Displaced }

// repairs returns the choices that mend the reference, the best first. Only the first can be confident.
func (p *problem) repairs() []Choice {
	var all []Choice
	switch p.found.Rule {
	case rule.MissingAnchor:
		all = p.sectionRepairs()
	case rule.MissingDocument:
		all = slices.Concat(p.renumberings(), p.titledAsGloss())
	case rule.MissingFile:
		all = p.pathRepairs()
	case rule.Superseded, rule.Tombstoned, rule.Retired:
		all = p.successor()
	case rule.Repointed:
		all = p.renumbered()
	case rule.Orphaned:
		all = p.closeGap()
	case rule.Displaced:
		all = p.moveBack()
	}
	slices.SortStableFunc(all, func(a, b Choice) int { return int(b.Confidence - a.Confidence) })
	var repairs []Choice
	for _, choice := range all {
		if slices.ContainsFunc(repairs, func(other Choice) bool { return other.Title == choice.Title }) {
			continue
		}
		if len(repairs) > 0 && choice.Confidence == Confident {
			repairs[0].Confidence, choice.Confidence = Plausible, Plausible
		}
		if p.tracer.Err() != nil { // what is missing may speak against it
			choice.Confidence = Plausible
		}
		repairs = append(repairs, choice)
	}
	return repairs
}

func confidentIf(sure bool) Confidence {
	if sure {
		return Confident
	}
	return Plausible
}
