package fix

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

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
	byFile := map[string][]*check.Finding{}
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
func (f *Fixer) open(findings []*check.Finding) (*draft, error) {
	name := findings[0].File
	in, err := f.workspace.ProjectOf(name)
	if err != nil {
		return nil, err
	}
	file, err := edit.Read(f.workspace.Repository, name)
	if err != nil || file.IsGenerated() || f.isDocument(in, name) {
		return nil, err
	}
	known := slices.DeleteFunc(slices.Clone(findings), func(found *check.Finding) bool { return !needsHistory(found) })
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
func (f *Fixer) newDraft(in *project.Project, file *edit.File, known ...*check.Finding) (*draft, error) {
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
