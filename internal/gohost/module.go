package gohost

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/discover"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/goast"
	"github.com/refcheck/ref-check/internal/inert"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// module checks files as a scan of one folder would.
type module struct {
	workspace *project.Workspace
	// start is the folder's name in the workspace.
	start     string
	checker   *check.Checker
	threshold Threshold
}

func openModule(root string, threshold Threshold) (*module, error) {
	workspace, names, err := project.Open(context.Background(), root)
	if err != nil {
		return nil, err
	}
	m := &module{workspace: workspace, start: names[0], threshold: threshold}
	m.checker = check.New(workspace, check.Options{
		Backends: []attach.Backend{goast.Backend}, Floor: threshold.floor(), KeepReferences: true,
		Bind: func(reference *check.Reference) bool { return len(m.claimants(reference)) > 1 },
	})
	return m, nil
}

func (m *module) close() {
	m.workspace.Close()
}

// ignores reports whether a scan would not even list a file.
func (m *module) ignores(name string) bool {
	if git := m.workspace.Git; git != nil {
		if listed, _ := git.Files(name); len(listed) > 0 {
			return false
		}
	}
	selection, err := discover.ForPackages.Select(m.workspace, []string{m.start})
	return err == nil && !slices.Contains(selection.Files, name)
}

// check fills in a file's diagnostics.
func (m *module) check(name string, file *File) error {
	decoded := source.Decode(name, file.Saved)
	result, err := m.checker.File(decoded)
	if result == nil {
		return err
	}
	for i := range result.References {
		if found, ok := m.duplicate(&result.References[i]); ok {
			result.Findings = append(result.Findings, found)
		}
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(found finding.Finding) bool { return !m.threshold.admits(found) })
	result.Finish()
	byteOrderMark := len(file.Saved) - len(decoded.Text)
	inSaved := func(span source.Span) source.Span {
		return source.Span{Start: span.Start + byteOrderMark, End: span.End + byteOrderMark}
	}
	for _, found := range result.Findings {
		diagnostic := Diagnostic{Rule: found.Rule, Span: inSaved(found.Span), Message: describe(&found)}
		// A string may be a fixture that is meant to be wrong.
		if found.Repair != nil && found.Attachment != attach.InString && !decoded.IsGenerated() {
			diagnostic.Fix = &finding.Edit{Span: inSaved(found.Repair.Span), Text: found.Repair.Text}
		}
		file.Diagnostics = append(file.Diagnostics, diagnostic)
	}
	return errors.Join(result.Unreadable...)
}

// describe names the rule in the message, because neither host prints a diagnostic's category.
func describe(found *finding.Finding) string {
	if found.Construct == nil {
		return inert.Line(fmt.Sprintf("%s (%s)", found.FullMessage(), found.Rule))
	}
	return inert.Line(fmt.Sprintf("%s: %s (%s)", found.Construct, found.FullMessage(), found.Rule))
}

func (m *module) projectOf(reference *check.Reference) *project.Project {
	in, _ := m.workspace.ProjectAt(path.Dir(reference.Place.File)) // there would be no reference without it
	return in
}

func (m *module) claimants(reference *check.Reference) []*corpus.Document {
	if reference.Target.Kind != annotation.Numbered {
		return nil
	}
	return m.projectOf(reference).Series[reference.Target.Series].Claimants(reference.Target.Name)
}

// duplicate reports a duplicate number at a reference to it, since a host shows nothing in Markdown.
func (m *module) duplicate(reference *check.Reference) (finding.Finding, bool) {
	claimants := m.claimants(reference)
	if len(claimants) < 2 {
		return finding.Finding{}, false
	}
	in := m.projectOf(reference)
	severity := min(in.Config.Severity(finding.DuplicateNumber), reference.Ceiling(in))
	return reference.Finding(finding.DuplicateNumber, severity, check.DuplicateMessage(claimants)), true
}
