// Package fix proposes repairs for findings. It writes and prints nothing.
package fix

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Confidence is how far a choice can be trusted.
type Confidence int

// The degrees of confidence.
const (
	// LastResort gives the reference up rather than repairs it.
	LastResort Confidence = iota
	Plausible
	// Confident is the one repair that the evidence points to.
	Confident
)

// Choice is one way to deal with a finding.
type Choice struct {
	// Title says what it does, and Evidence why that may be right.
	Title, Evidence string
	Confidence      Confidence
	// Edits are in order and do not overlap.
	Edits []source.Edit

	// move is set if the edits only move some lines.
	move *rebinding.Move
}

// Fixer serves one run over the findings of one check.
type Fixer struct {
	workspace *project.Workspace
	result    *check.Result
	findings  []check.Finding
	backends  []attach.Backend
	checker   *check.Checker
	resolver  *resolve.Resolver
	tracer    *lineage.Tracer

	// Protected counts the findings that were passed over because they are in a numbered document or a generated file.
	Protected int
	// Failures holds the files that could not be read, and a history that could not.
	Failures []error
}

// New returns a fixer.
func New(workspace *project.Workspace, result *check.Result, backends []attach.Backend) *Fixer {
	return &Fixer{
		workspace: workspace, result: result, findings: result.Findings, backends: backends,
		checker:  check.New(workspace, check.Options{Backends: backends, KeepReferences: true, Bind: check.BindAll}),
		resolver: resolve.New(workspace, backends), tracer: lineage.New(workspace),
	}
}

// repairable are the rules that --fix acts on.
var repairable = []rule.ID{
	rule.MissingDocument, rule.MissingAnchor, rule.MissingFile, rule.MissingCommit, rule.MissingIssue,
	rule.Superseded, rule.Tombstoned, rule.Retired, rule.Orphaned, rule.Repointed, rule.Displaced, rule.Rebound,
}

// needsHistory is true of the findings that a check of one file does not make.
func needsHistory(found check.Finding) bool {
	return found.Rule == rule.Repointed || found.Rule == rule.Displaced || found.Rule == rule.Rebound
}

// A string is the program's data, and is not ours to change.
func isRepairable(found check.Finding) bool {
	return slices.Contains(repairable, found.Rule) && found.Attachment != attach.InString
}

// draft is a file as it was when it was last checked, with its findings.
type draft struct {
	*edit.File
	project *project.Project
	checked *check.Result
	version *rebinding.Version
	losses  func() map[int]rebinding.Loss
	// fences are the samples of code in a Markdown file.
	fences func() []source.Span
	// pending holds the offsets of the annotations that are to be dealt with.
	pending []int
}

// drafts yields each file that has something to repair and may be edited.
func (f *Fixer) drafts(yield func(*draft) bool) {
	defer func() {
		if err := f.tracer.Err(); err != nil {
			f.Failures = append(f.Failures, err)
		}
	}()
	byFile := map[string][]check.Finding{}
	for _, found := range f.findings {
		if isRepairable(found) {
			byFile[found.File] = append(byFile[found.File], found)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		findings := byFile[name]
		d, err := f.open(findings)
		switch {
		case err != nil:
			f.Failures = append(f.Failures, err)
		case d == nil:
			f.Protected += len(findings)
		default:
			goOn := yield(d)
			d.version.Close()
			if !goOn {
				return
			}
		}
	}
}

// open returns nil for a file that must not be edited.
func (f *Fixer) open(findings []check.Finding) (*draft, error) {
	name := findings[0].File
	in, err := f.workspace.ProjectAt(path.Dir(name))
	if err != nil {
		return nil, err
	}
	file, err := edit.Read(f.workspace.Repository, name)
	if err != nil || file.IsGenerated() || f.isDocument(in, name) {
		return nil, err
	}
	known := slices.DeleteFunc(slices.Clone(findings), func(found check.Finding) bool { return !needsHistory(found) })
	d, err := f.newDraft(in, file, known...)
	if err != nil {
		return nil, err
	}
	for _, found := range findings {
		if check.ReferenceAt(d.checked.References, found.Span.Start) == nil {
			return nil, fmt.Errorf("%s was not repaired: %w", name, edit.ErrChanged)
		}
		d.pending = append(d.pending, found.Span.Start)
	}
	slices.Sort(d.pending)
	d.pending = slices.Compact(d.pending)
	return d, nil
}

// isDocument asks every project, since a series' folder need not be below the root that names it.
func (f *Fixer) isDocument(in *project.Project, name string) bool {
	return in.DocumentAt(name) != nil || slices.ContainsFunc(f.result.Projects, func(other *project.Project) bool { return other.DocumentAt(name) != nil })
}

// newDraft checks a file's text afresh, so that every span is one of the bytes in hand.
func (f *Fixer) newDraft(in *project.Project, file *edit.File, known ...check.Finding) (*draft, error) {
	checked, err := f.checker.File(file.File)
	if checked == nil {
		checked = &check.Result{}
	}
	checked.Findings = append(checked.Findings, known...)
	checked.Finish()
	d := &draft{File: file, project: in, checked: checked, version: rebinding.NewVersion(in, f.backends, file.Path, file.Text)}
	d.losses = sync.OnceValue(func() map[int]rebinding.Loss { return f.orphanLosses(d) })
	d.fences = sync.OnceValue(func() []source.Span {
		if source.KindOf(file.Path) != source.Markdown {
			return nil
		}
		return markdown.IntendedFences(file.Text)
	})
	return d, err
}

// problem is a finding, with all that a choice needs to know of its surroundings.
type problem struct {
	*Fixer
	// checked is the reference as it is in the draft.
	draft   *draft
	checked *check.Reference
	// file and reference are the same two after the choices that have been accepted since.
	file      *edit.File
	reference *check.Reference
	found     check.Finding
	// respell is nil for an annotation.
	respell Respeller
}

// problemsAt returns what is wrong with one annotation, the most severe first.
func (f *Fixer) problemsAt(d *draft, offset int) (problems []*problem) {
	findings := d.checked.Findings
	first, _ := slices.BinarySearchFunc(findings, offset, func(found check.Finding, offset int) int { return found.Span.Start - offset })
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
