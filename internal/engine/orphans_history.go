package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/rule"
)

// addLosses adds the annotations that history shows to be displaced or rebound, and tells each orphan what it was on.
func (e *Engine) addLosses(result *check.Result) error {
	var byFile [][]check.Reference
	for rest := result.References; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(r check.Reference) bool { return r.Place.File != rest[0].Place.File })
		if end < 0 {
			end = len(rest)
		}
		byFile, rest = append(byFile, rest[:end]), rest[end:]
	}
	update := func(_, _ int) {}
	if meter := e.input.Meter; meter != nil {
		meter.Start(Tracing)
		defer meter.Stop()
		update = meter.Update
	}
	update(0, len(byFile))
	tracer, lost := lineage.New(e.Workspace), make([][]check.Finding, len(byFile))
	var done atomic.Int64
	err := parallel.EachWaiting(len(byFile), func(i int) (err error) {
		lost[i], err = e.lossesIn(tracer, byFile[i])
		update(int(done.Add(1)), len(byFile))
		return err
	})
	if failure := tracer.Err(); failure != nil {
		// The past of any annotation may be cut short, so that a loss which was put right would stand.
		result.Unreadable, lost = append(result.Unreadable, failure), nil
	}
	result.Findings = withLosses(result.Findings, slices.Concat(lost...))
	return cmp.Or(e.cancelled(), err)
}

// lossesIn takes the references of one file.
func (e *Engine) lossesIn(tracer *lineage.Tracer, references []check.Reference) (findings []check.Finding, err error) {
	name := references[0].Place.File
	in, err := e.Workspace.ProjectAt(path.Dir(name))
	if err != nil {
		return nil, err
	}
	file, err := e.Workspace.Read(name)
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
	now := rebinding.NewVersion(in, e.input.Backends, name, file.Text)
	defer now.Close()
	losses := rebinding.Losses(tracer, now, annotations)
	for _, reference := range references {
		loss, ok := losses[reference.Span.Start]
		if !ok {
			continue
		}
		reference.Binding = now.Bind(reference.Span.Start)
		found := loss.Finding(&reference, min(max(in.Config.Severity(loss.Rule), rule.Hint), reference.Ceiling(in)))
		found.Commit = loss.Commit
		found.Message += "; it happened " + lineage.When(loss.Commit)
		findings = append(findings, found)
	}
	return findings, nil
}

// withLosses gives each annotation one finding, and puts the orphans that never had a construct last.
func withLosses(orphans, losses []check.Finding) []check.Finding {
	for i, loss := range losses {
		at, isOrphan := slices.BinarySearchFunc(orphans, loss, func(a, b check.Finding) int { return a.Compare(b.Place) })
		if !isOrphan {
			continue
		}
		if loss.Rule == rule.Orphaned {
			losses[i] = orphans[at]
			losses[i].Former, losses[i].Commit = loss.Former, loss.Commit
			losses[i].Message += fmt.Sprintf("; it was on %s until a change %s", loss.Former, lineage.When(loss.Commit))
		}
		orphans = slices.Delete(orphans, at, at+1)
	}
	return append(losses, orphans...)
}
