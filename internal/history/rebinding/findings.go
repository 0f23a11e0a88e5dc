package rebinding

import (
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
)

// LossFindings reports the Losses among the references of one file.
func LossFindings(workspace *project.Workspace, backends []attach.Backend, tracer *lineage.Tracer, references []*check.Reference) (findings []*check.Finding, err error) {
	name := references[0].Place.File
	in, err := workspace.ProjectOf(name)
	if err != nil {
		return nil, err
	}
	file, err := workspace.Read(name)
	if err != nil || file.IsGenerated() {
		return nil, err
	}
	annotations := make([]annotation.Annotation, len(references))
	for i := range references {
		annotations[i] = references[i].Annotation
	}
	if annotations[len(annotations)-1].Span.End > len(file.Text) {
		return nil, fmt.Errorf("%s changed while it was being read", name)
	}
	now := NewVersion(in, backends, name, file.Text)
	defer now.Close()
	losses := Losses(tracer, now, annotations)
	for _, reference := range references {
		loss, ok := losses[reference.Span.Start]
		if !ok {
			continue
		}
		bound := *reference
		bound.Binding = now.Bind(reference.Span.Start)
		found := loss.Finding(&bound, min(max(in.Config.Severity(loss.Rule), rule.Hint), bound.Ceiling(in)))
		found.Commit = loss.Commit
		found.Message += "; it happened " + lineage.When(loss.Commit)
		findings = append(findings, found)
	}
	return findings, nil
}

// WithLosses gives each annotation one finding, and puts the orphans that never had a construct last.
func WithLosses(orphans, losses []*check.Finding) []*check.Finding {
	for i, loss := range losses {
		at, isOrphan := slices.BinarySearchFunc(orphans, loss, func(a, b *check.Finding) int { return a.Compare(b.Place) })
		if !isOrphan {
			continue
		}
		if loss.Rule == rule.Orphaned {
			losses[i] = new(*orphans[at])
			losses[i].Former, losses[i].Commit = loss.Former, loss.Commit
			losses[i].Message += fmt.Sprintf("; it was on %s until a change %s", loss.Former, lineage.When(loss.Commit))
		}
		orphans = slices.Delete(orphans, at, at+1)
	}
	return append(losses, orphans...)
}
