package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
)

// AddRepointed adds the references that history shows to have meant a document which has another number now. The result must
// hold its references. A check against a base has those among its findings already.
func (f *Fixer) AddRepointed() {
	f.findings = slices.Clone(f.findings)
	for _, reference := range f.result.References {
		in, err := f.workspace.ProjectOf(reference.Place.File)
		if err != nil {
			continue
		}
		if meant, ok := f.meantBy(in, reference); ok && !meant.Doubtful {
			severity := in.Config.Severity(rule.Repointed)
			f.findings = append(f.findings, reference.Finding(rule.Repointed, severity, meant.Message(reference.Document)))
		}
	}
	check.SortFindings(f.findings)
}

// meantBy reports false unless a reference meant another document that still exists.
func (f *Fixer) meantBy(in *project.Project, reference *check.Reference) (lineage.Repointing, bool) {
	meant, ok := f.tracer.Repointed(in, reference)
	return meant, ok && meant.To != nil
}

func (p *problem) renumbered() []Choice {
	meant, ok := p.meantBy(p.draft.project, p.checked)
	if ok {
		target := meant.To.Target
		if !p.leadsTo(meant.To) {
			target = p.pathTo(meant.To.Path, "")
		}
		return p.relocate(target, confidentIf(!meant.Doubtful), "it was "+meant.From+" when this was written")
	}
	target, _, ok := p.draft.project.Grammar.ParseTarget(p.found.Suggestion)
	if !ok {
		return nil
	}
	return p.relocate(target, Plausible, "it had this number at the base")
}
