package baseline

import (
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/rule"
)

// fileDrift is the state of comparing one file's annotations with what they were.
type fileDrift struct {
	*filePair
	*rebinding.VersionPair
	oldWords func() []byte
}

// keptReference is a reference whose first line reads as it did in the base.
type keptReference struct {
	*check.Reference
	// was is the annotation in the base.
	was annotation.Annotation
}

// drift applies the rules that compare to the references of one file.
func (c *comparison) drift(name string, references []*check.Reference) (findings []*check.Finding) {
	file := c.pairOf(name)
	before := rebinding.NewVersion(projectOf(c.base.Workspace, file.former), c.backends, file.former, file.old)
	after := rebinding.NewVersion(projectOf(c.working, name), c.backends, name, file.now)
	f := &fileDrift{filePair: file, VersionPair: rebinding.NewVersionPair(before, after, file.diff)}
	f.oldWords = sync.OnceValue(func() []byte { return unwrapped(file.old) })
	defer f.Before.Close()
	defer f.After.Close()
	in, generated := f.After.Project, f.After.IsGenerated()
	for _, reference := range references {
		was, isKept := f.former(reference)
		if meant, ok := c.repointed(reference, f, isKept); ok {
			findings = append(findings, f.repointedFinding(*reference, meant))
			continue
		}
		if !isKept || generated {
			continue
		}
		kept := keptReference{reference, was}
		if found, ok := f.shifted(kept); ok {
			findings = append(findings, found)
			continue
		}
		if in.Config.Severity(rule.SectionChanged) == rule.Off || was.Raw != reference.Raw || !c.sectionChanged(reference, before) {
			continue
		}
		f.bind(reference)
		if f.citerUnchanged(kept) {
			message := "the words of " + kept.Name() + " changed, and what cites it here did not"
			findings = append(findings, kept.Finding(rule.SectionChanged, in.Config.Severity(rule.SectionChanged), message))
		}
	}
	return findings
}

func (f *fileDrift) bind(reference *check.Reference) {
	if reference.Binding.Attachment == "" {
		reference.Binding = f.After.Bind(reference.Span.Start)
	}
}

// shifted reports a reference that is displaced or rebound. An orphan has been reported by the check.
func (f *fileDrift) shifted(reference keptReference) (*check.Finding, bool) {
	kept, settings := rebinding.Kept{Was: reference.was, Now: reference.Annotation}, f.After.Project.Config
	if !f.changed || max(settings.Severity(rule.Displaced), settings.Severity(rule.Rebound)) == rule.Off || !f.MayDiffer(kept) {
		return nil, false
	}
	shift, ok := f.Shift(kept)
	if !ok || shift.Rule == rule.Orphaned || settings.Severity(shift.Rule) == rule.Off {
		return nil, false
	}
	f.bind(reference.Reference)
	return shift.Finding(reference.Reference, settings.Severity(shift.Rule)), true
}

// former finds a reference in the base.
func (f *fileDrift) former(reference *check.Reference) (annotation.Annotation, bool) {
	if f.old == nil || f.Before.Project == nil {
		return annotation.Annotation{}, false
	}
	if !f.changed {
		return reference.Annotation, true
	}
	kept, ok := f.Trace(reference.Annotation)
	return kept.Was, ok
}
