package baseline

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// repointed reports a reference whose number still resolves, but to another document than the one that it meant.
// Survived says whether the base has the annotation too.
func (c *comparison) repointed(reference *check.Reference, in *project.Project, survived bool) (lineage.Repointing, bool) {
	cited, ok := lineage.CitationOf(in, reference)
	if !ok {
		return lineage.Repointing{}, false
	}
	now := cited.Document
	switch then := c.claimantsThen(reference); {
	case survived && len(then) == 0: // it was broken, and has been mended
		return lineage.Repointing{}, false
	case survived && len(then) == 1:
		return c.replaced(in.Series[now.Target.Series], then[0], now)
	}
	return c.tracer.Repointed(cited)
}

// isInPlace tells an annotation of the base from a copy of it, which may have been written for another document.
func (f *fileDrift) isInPlace(reference *check.Reference) bool {
	return !f.changed || !f.diff().Changed(reference.Place.Line)
}

func (f *fileDrift) repointedFinding(reference check.Reference, meant lineage.Repointing) check.Finding {
	in := f.after.project
	reference.Binding = f.after.bind(reference.Span.Start)
	severity := min(in.Config.Severity(rule.Repointed), reference.Ceiling(in))
	found := reference.Finding(rule.Repointed, severity, meant.Message(reference.Document))
	if meant.To != nil {
		found.Suggestion = meant.To.Target.WithAnchor(reference.Anchor)
	}
	return found
}

func (c *comparison) claimantsThen(reference *check.Reference) []*corpus.Document {
	wasIn := projectOf(c.base.Workspace, c.formerName(reference.Place.File))
	if wasIn == nil || wasIn.Series[reference.Target.Series] == nil {
		return nil
	}
	return wasIn.Series[reference.Target.Series].Claimants(reference.Target.Name)
}

// replaced reports whether now is another document than the one that had its number in the base.
func (c *comparison) replaced(series *corpus.Series, then, now *corpus.Document) (lineage.Repointing, bool) {
	if then.Path == now.Path && (lineage.HasSlug(now.Path) || c.isUnchanged(now.Path)) {
		return lineage.Repointing{}, false
	}
	page, err := c.base.Library.Page(then.Path)
	if err != nil {
		c.failed(err)
		return lineage.Repointing{}, false
	}
	heir := c.tracer.Heir(series, then.Path, page.Index)
	// Two files that stood side by side are two documents, whatever their titles.
	if heir == now && then.Path != now.Path && c.base.HasFile(now.Path) {
		heir = nil
	}
	return lineage.Repointing{From: then.Path, To: heir}, heir != now
}

func (c *comparison) isUnchanged(name string) bool {
	return c.samePages.Get(name, func() bool {
		text, err := c.working.Library.Text(name)
		return err == nil && c.base.Holds(name, &source.File{Text: text})
	})
}
