package check

import (
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check/gloss"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
)

// resolve follows a reference and gathers every problem that does not depend on its attachment.
func (f *fileCheck) resolve(reference *Reference) {
	note := func(id rule.ID, message string) {
		reference.Problems = append(reference.Problems, resolve.Problem{Rule: id, Message: message})
	}
	if reference.Malformed != "" {
		note(rule.UnknownSyntax, fmt.Sprintf("%q is not checked: %s", reference.Raw, reference.Malformed))
		return
	}
	f.follow(reference, f.citation(reference.Target, reference.Anchor))
	if f.options.DuplicatesAtCiters && reference.Target.Kind == annotation.Numbered {
		// The resolver has reported any other number with several meanings.
		meant := f.citation(reference.Target, "").Documents()
		if len(meant) > 1 && len(f.project.Series(reference.Target.Series).Rivals(meant[0])) == len(meant) {
			note(rule.DuplicateNumber, resolve.DuplicateMessage(meant))
		}
	}
	if reference.Err != nil {
		f.result.Unreadable = append(f.result.Unreadable, reference.Err)
	}
	if message, ok := f.labelMismatch(reference); ok {
		note(rule.UnknownSyntax, message)
	}
	if !reference.hasKnownRelation(f.project) {
		message := fmt.Sprintf("relation %q is not standard, configured or documented", reference.Relation)
		if near, ok := f.nearRelation(reference.Relation); ok {
			message = fmt.Sprintf("relation %q is read as %q", reference.Relation, near)
			reference.Relation = near
		}
		note(rule.UnknownRelation, message)
	}
	if reference.Gloss == "" && f.Wants(f.project, rule.MissingGloss) {
		note(rule.MissingGloss, "the reference to "+f.project.Spell(reference.Target, reference.Anchor)+" has no gloss")
	}
	if reference.Status == resolve.Resolved && reference.Section != nil && f.Wants(f.project, rule.GlossMismatch) &&
		gloss.Mismatched(reference.Gloss, reference.Page.TextOf(reference.Section)) {
		note(rule.GlossMismatch, fmt.Sprintf("gloss %q does not obviously relate to %s",
			abridge(reference.Gloss), f.project.Spell(reference.Target, reference.Anchor)))
	}
}

func (r *Reference) hasKnownRelation(in *project.Project) bool {
	return r.Relation == "" || in.KnowsRelation(r.Relation)
}

// Ceiling returns the highest severity that a finding about a bound reference may have.
// A string may hold embedded code or a fixture, and an unknown relation may mean something else altogether.
func (r *Reference) Ceiling(in *project.Project) rule.Severity {
	if r.Binding.Attachment == attach.InString || !r.hasKnownRelation(in) {
		return rule.Hint
	}
	return rule.Broken
}

func abridge(text string) string {
	const limit = 60
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// report turns the problems of a bound reference into findings.
func (f *fileCheck) report(reference *Reference) {
	binding, problems := reference.Binding, reference.Problems
	switch {
	case len(problems) == 0 && binding.Attachment != attach.Orphan:
		return
	case reference.Malformed != "":
		if !f.isStatement(reference.Span.Start) {
			return
		}
	case binding.Attachment == attach.Orphan:
		problems = append(slices.Clip(problems), resolve.Problem{Rule: rule.Orphaned, Message: orphanMessage(binding)})
	}
	ceiling := reference.Ceiling(f.project)
	for _, problem := range problems {
		severity := f.severity(f.project, problem.Rule)
		if problem.Rule != rule.UnknownRelation || binding.Attachment == attach.InString {
			severity = min(severity, ceiling)
		}
		if severity < f.options.Floor {
			continue
		}
		found := reference.Finding(problem.Rule, severity, problem.Message)
		found.Advice, found.Suggestion = problem.Advice, problem.Suggestion
		found.Anchors, found.AnchorCount = problem.Anchors, problem.AnchorCount
		switch {
		case problem.Rule == rule.Orphaned:
			found.Cause, found.Intended = binding.Cause, binding.Intended
		case problem.NewAnchor != "":
			found.Typo = &Correction{reference.Target, problem.NewAnchor}
		case problem.NewPath != "":
			found.Typo = &Correction{annotation.Target{Kind: annotation.Path, Name: problem.NewPath}, reference.Anchor}
		}
		f.result.Findings = append(f.result.Findings, found)
		reference.Worst = max(reference.Worst, severity)
	}
}

// Finding returns a finding about a bound reference.
func (r *Reference) Finding(id rule.ID, severity rule.Severity, message string) *Finding {
	return &Finding{
		Rule: id, Severity: severity, Place: r.Place, Message: message,
		Target: r.Target.String(), Anchor: r.Anchor,
		Attachment: r.Binding.Attachment, Construct: r.Binding.Construct,
	}
}

// orphanMessage says why an annotation is an orphan, and what it was probably meant for.
func orphanMessage(binding attach.Binding) string {
	message := "attached to nothing: " + binding.Cause.Explain()
	if binding.Intended != nil {
		message += fmt.Sprintf("; the next construct is %s", binding.Intended)
	}
	return message
}
