package baseline

import (
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// version is one side of a file, parsed only if a rule asks.
type version struct {
	*source.File
	project  *project.Project
	language *attach.Language
	binder   *attach.Binder
	outline  func() map[string]bool
}

// newVersion makes a source.File of its own, since one must not be shared between goroutines.
func (c *comparison) newVersion(workspace *project.Workspace, name string, text []byte) *version {
	file := &source.File{Path: name, Text: text}
	v := &version{File: file, project: projectOf(workspace, name), language: attach.LanguageOf(c.backends, file)}
	v.outline = sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, construct := range attach.Outline(v.language, file) {
			names[construct.Name] = true
		}
		return names
	})
	return v
}

func (v *version) bind(offset int) attach.Binding {
	if v.binder == nil {
		v.binder = attach.NewBinder(v.language, v.File)
	}
	return v.binder.Bind(offset)
}

func (v *version) close() {
	if v.binder != nil {
		v.binder.Close()
	}
}

// fileDrift is the state of comparing one file's annotations with what they were.
type fileDrift struct {
	*filePair
	before, after *version
	// earlier holds the file's annotations in the base, by their first lines. The rest of a gloss is no guide:
	// when the code below it is deleted, it runs on into the next comment.
	earlier  map[string][]annotation.Annotation
	oldWords func() []byte
}

// keptReference is a reference whose first line reads as it did in the base.
type keptReference struct {
	*check.Reference
	// was is the annotation in the base.
	was annotation.Annotation
}

// drift applies the rules that compare to the references of one file.
func (c *comparison) drift(name string, references []*check.Reference) (findings []check.Finding) {
	file := c.pairOf(name)
	f := &fileDrift{filePair: file, before: c.newVersion(c.base.Workspace, file.former, file.old), after: c.newVersion(c.working, name, file.now)}
	f.oldWords = sync.OnceValue(func() []byte { return unwrapped(file.old) })
	defer f.before.close()
	defer f.after.close()
	in, generated := f.after.project, f.after.IsGenerated()
	for _, reference := range references {
		was, isKept := f.former(reference)
		// A copy of an annotation may have been written for another document.
		inPlace := isKept && file.oldLine(reference.Place.Line) != 0
		if meant, ok := c.repointed(reference, f, inPlace); ok {
			findings = append(findings, f.repointedFinding(*reference, meant))
			continue
		}
		if !isKept || generated {
			continue
		}
		kept := keptReference{reference, was}
		// These two say which rules are worth a parse.
		maySlide := in.Config.Severity(rule.Rebound) > rule.Off && f.maySlide(kept)
		sectionChanged := in.Config.Severity(rule.SectionChanged) > rule.Off && was.Raw == reference.Raw && c.sectionChanged(reference, f.before)
		if (maySlide || sectionChanged) && kept.Binding.Attachment == "" {
			kept.Binding = f.after.bind(kept.Span.Start)
		}
		switch {
		case maySlide && f.isRebound(kept):
			findings = append(findings, kept.Finding(rule.Rebound, in.Config.Severity(rule.Rebound), f.reboundMessage(kept)))
		case sectionChanged && f.citerUnchanged(kept):
			message := "the words of " + kept.Target.WithAnchor(kept.Anchor) + " changed, and what cites it here did not"
			findings = append(findings, kept.Finding(rule.SectionChanged, in.Config.Severity(rule.SectionChanged), message))
		}
	}
	return findings
}

// former finds a reference in the base: on the line that it came from or, if it has moved, by its text alone.
func (f *fileDrift) former(reference *check.Reference) (annotation.Annotation, bool) {
	if f.old == nil || f.before.project == nil {
		return annotation.Annotation{}, false
	}
	if !f.changed {
		return reference.Annotation, true
	}
	if f.earlier == nil {
		f.earlier = map[string][]annotation.Annotation{}
		for _, found := range f.before.project.Grammar.Scan(f.before.File) {
			line := firstLine(f.old, found.Span)
			f.earlier[line] = append(f.earlier[line], found)
		}
	}
	alike := f.earlier[firstLine(f.now, reference.Span)]
	if len(alike) == 1 {
		return alike[0], true
	}
	if i, found := f.onLine(alike, f.oldLine(reference.Place.Line)); found {
		return alike[i], true
	}
	return annotation.Annotation{}, false
}

// onLine returns the index of the annotation on a line of the base.
func (f *fileDrift) onLine(annotations []annotation.Annotation, line int) (int, bool) {
	return slices.BinarySearchFunc(annotations, line, func(found annotation.Annotation, line int) int { return f.before.Line(found.Span.Start) - line })
}
