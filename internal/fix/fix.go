// Package fix proposes repairs for findings, and applies those that a person accepts.
package fix

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/lineage"
	"github.com/refcheck/ref-check/internal/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rewrite"
)

// Strength is how far a proposal can be trusted.
type Strength int

// The strengths.
const (
	// LastResort gives the reference up rather than repairs it.
	LastResort Strength = iota
	Plausible
	// Confident is the one repair that the evidence points to.
	Confident
)

// Proposal is one way to deal with a finding.
type Proposal struct {
	// Action says what it does, and Evidence why that may be right.
	Action, Evidence string
	Strength         Strength
	// Edits are in order and do not overlap.
	Edits []finding.Edit
}

// Fixer serves one run over the findings of one check.
type Fixer struct {
	workspace *project.Workspace
	result    *check.Result
	backends  []attach.Backend
	checker   *check.Checker
	resolver  *resolve.Resolver
	tracer    *lineage.Tracer
	fates     memo.Map[[2]string, *lineage.Fate]
	titles    memo.Map[*corpus.Series, map[string][]*corpus.Document]

	// Protected counts the findings that were passed over because they are in a numbered document or a generated file.
	Protected int
	// Failures holds the files that could not be read or written.
	Failures []error
}

// New returns a fixer.
func New(workspace *project.Workspace, result *check.Result, backends []attach.Backend) *Fixer {
	return &Fixer{
		workspace: workspace, result: result, backends: backends,
		checker:  check.New(workspace, check.Options{Backends: backends, KeepReferences: true}),
		resolver: resolve.New(workspace), tracer: lineage.New(workspace),
	}
}

// repairable are the rules that --fix acts on.
var repairable = []finding.RuleID{
	finding.MissingDocument, finding.MissingAnchor, finding.MissingFile, finding.MissingCommit, finding.MissingIssue,
	finding.Superseded, finding.Tombstoned, finding.Orphaned,
}

// A string is the program's data, and is not ours to change.
func isRepairable(found finding.Finding) bool {
	return slices.Contains(repairable, found.Rule) && found.Attachment != attach.InString
}

// draft is a file as it was last read or written, with its findings.
type draft struct {
	*rewrite.Saved
	project        *project.Project
	checked        *check.Result
	formerBindings func() map[int]formerBinding
	// pending holds the offsets of the annotations that are still to be dealt with.
	pending []int
}

// drafts yields each file that has something to repair and may be edited.
func (f *Fixer) drafts(yield func(*draft) bool) {
	wanted := slices.DeleteFunc(slices.Clone(f.result.Findings), func(found finding.Finding) bool { return !isRepairable(found) })
	for _, findings := range report.GroupBy(wanted, func(found finding.Finding) string { return found.File }) {
		d, err := f.open(findings)
		switch {
		case err != nil:
			f.Failures = append(f.Failures, err)
		case d == nil:
			f.Protected += len(findings)
		case !yield(d):
			return
		}
	}
}

// open returns nil for a file that must not be edited.
func (f *Fixer) open(findings []finding.Finding) (*draft, error) {
	name := findings[0].File
	in, err := f.workspace.ProjectAt(path.Dir(name))
	if err != nil {
		return nil, err
	}
	file, err := rewrite.Read(f.workspace.Repository, name)
	if err != nil || file.IsGenerated() || f.isDocument(in, name) {
		return nil, err
	}
	d := &draft{project: in}
	if err := f.adopt(d, file); err != nil {
		return nil, err
	}
	for _, found := range findings {
		if d.referenceAt(found.Span.Start) == nil {
			return nil, fmt.Errorf("%s was not repaired: %w", name, rewrite.ErrChanged)
		}
		d.pending = append(d.pending, found.Span.Start)
	}
	d.pending = slices.Compact(d.pending)
	return d, nil
}

// isDocument asks every project, since a series' folder need not be below the root that names it.
func (f *Fixer) isDocument(in *project.Project, name string) bool {
	return in.DocumentAt(name) != nil || slices.ContainsFunc(f.result.Projects, func(other *project.Project) bool { return other.DocumentAt(name) != nil })
}

// adopt checks a file's text afresh, so that every span is one of the bytes in hand.
func (f *Fixer) adopt(d *draft, file *rewrite.Saved) error {
	checked, err := f.checker.File(file.File)
	if checked == nil {
		checked = &check.Result{}
	}
	checked.Finish()
	d.Saved, d.checked = file, checked
	d.formerBindings = sync.OnceValue(func() map[int]formerBinding { return f.formerBindings(file.File, checked.References) })
	return err
}

func (d *draft) referenceAt(offset int) *check.Reference {
	i, ok := slices.BinarySearchFunc(d.checked.References, offset, func(r check.Reference, offset int) int { return r.Span.Start - offset })
	if !ok {
		return nil
	}
	return &d.checked.References[i]
}

// problem is a finding, with all that a proposal needs to know of its surroundings.
type problem struct {
	*Fixer
	file      *draft
	reference *check.Reference
	found     finding.Finding
}

// problemsAt returns what is wrong with one annotation, the most severe first.
func (f *Fixer) problemsAt(d *draft, offset int) (problems []*problem) {
	findings := d.checked.Findings
	first, _ := slices.BinarySearchFunc(findings, offset, func(found finding.Finding, offset int) int { return found.Span.Start - offset })
	for _, found := range findings[first:] {
		if found.Span.Start != offset {
			break
		}
		if isRepairable(found) {
			problems = append(problems, &problem{f, d, d.referenceAt(offset), found})
		}
	}
	slices.SortStableFunc(problems, func(a, b *problem) int { return int(b.found.Severity - a.found.Severity) })
	return problems
}

// repairs returns the proposals that mend the reference, the best first. Only the first can be confident.
func (p *problem) repairs() []Proposal {
	var all []Proposal
	switch p.found.Rule {
	case finding.MissingAnchor:
		all = p.sectionRepairs()
	case finding.MissingDocument:
		all = slices.Concat(p.renumberings(), p.titledAsGloss())
	case finding.MissingFile:
		all = p.pathRepairs()
	case finding.Superseded, finding.Tombstoned:
		all = p.successor()
	case finding.Orphaned:
		all = p.closeGap()
	}
	slices.SortStableFunc(all, func(a, b Proposal) int { return int(b.Strength - a.Strength) })
	var repairs []Proposal
	for _, proposal := range all {
		if slices.ContainsFunc(repairs, func(other Proposal) bool { return other.Action == proposal.Action }) {
			continue
		}
		if len(repairs) > 0 && proposal.Strength == Confident {
			repairs[0].Strength, proposal.Strength = Plausible, Plausible
		}
		repairs = append(repairs, proposal)
	}
	return repairs
}

func confidentIf(sure bool) Strength {
	if sure {
		return Confident
	}
	return Plausible
}
