package baseline

import (
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/rule"
)

// repointed reports a reference whose number still resolves, but to another document than the one that it meant.
// IsKept says whether the base has the annotation too.
func (c *comparison) repointed(reference *check.Reference, f *fileDrift, isKept bool) (lineage.Repointing, bool) {
	// What is not yet committed means the document that has the number now.
	if !isKept && c.baseIsHead() {
		return lineage.Repointing{}, false
	}
	// A copy of an annotation may have been written for another document.
	inPlace := isKept && (!f.changed || f.IsOnlyOne(reference.Annotation) || f.oldLine(reference.Place.Line) != 0)
	in, cited := f.After.Project, reference.Target
	if !inPlace || !lineage.MayBeRepointed(in, reference) {
		return c.tracer.Repointed(in, reference)
	}
	then := f.Before.Project.Meant(cited, path.Dir(reference.Place.File))
	switch len(then) {
	case 0: // it was broken, and has been mended
		return lineage.Repointing{}, false
	case 1:
		return c.replaced(in.Series(cited.Series), then[0], reference.Document)
	}
	return c.tracer.Repointed(in, reference)
}

// needsLog reports whether the history is sure to be asked about a file that the base lacks.
func (c *comparison) needsLog(name string) bool {
	in := projectOf(c.working, name)
	mayBeRepointed := func(reference *check.Reference) bool { return lineage.MayBeRepointed(in, reference) }
	return c.formerNames[name] == "" && slices.ContainsFunc(c.citing[name], mayBeRepointed) && !c.baseIsHead()
}

func (f *fileDrift) repointedFinding(reference check.Reference, meant lineage.Repointing) *check.Finding {
	in := f.After.Project
	reference.Binding = f.After.Bind(reference.Span.Start)
	severity := min(in.Config.Severity(rule.Repointed), reference.Ceiling(in))
	found := reference.Finding(rule.Repointed, severity, meant.Message(reference.Document))
	if meant.To != nil {
		found.Suggestion = in.Spell(meant.To.Target, reference.Anchor)
	}
	return found
}

// replaced reports whether now is another document than the one that had its number in the base.
func (c *comparison) replaced(series *corpus.Series, then, now *corpus.Document) (lineage.Repointing, bool) {
	if then.Path == now.Path && (lineage.HasSlug(now.Path) || c.isSame(now.Path)) {
		return lineage.Repointing{}, false
	}
	page, err := c.base.Library.Page(then.Path)
	if err != nil {
		c.failed(err)
		return lineage.Repointing{}, false
	}
	current := c.tracer.CurrentDocument(series, then.Path, page.Index)
	// Two files that stood side by side are two documents, whatever their titles.
	if current == now && then.Path != now.Path && c.base.HasFile(now.Path) {
		current = nil
	}
	return lineage.Repointing{From: then.Path, To: current}, current != now
}
