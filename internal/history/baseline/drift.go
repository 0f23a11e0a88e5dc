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

func (c *comparison) newVersion(file *source.File, in *project.Project) *version {
	v := &version{File: file, project: in, language: attach.LanguageOf(c.backends, file)}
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
	*history
	before, after *version
	// earlier holds the file's annotations in the base, by their first lines. The rest of a gloss is no guide:
	// when the code below it is deleted, it runs on into the next comment.
	earlier  map[string][]annotation.Annotation
	oldWords func() []byte
}

// survivor is an annotation whose first line reads as it did in the base.
type survivor struct {
	*check.Reference
	// was is the annotation in the base.
	was annotation.Annotation
	// maySlide and sectionChanged say which rules are worth a parse.
	maySlide, sectionChanged bool
}

// drift applies the rules that compare to the references of one file.
func (c *comparison) drift(name string, references []*check.Reference) []check.Finding {
	h := c.historyOf(name)
	old, now := h.files()
	in, wasIn := projectOf(c.working, name), projectOf(c.base.Workspace, h.former)
	f := &fileDrift{history: h, before: c.newVersion(old, wasIn), after: c.newVersion(now, in)}
	f.oldWords = sync.OnceValue(func() []byte { return unwrapped(h.old) })
	defer f.before.close()
	defer f.after.close()
	var suspects []survivor
	var findings []check.Finding
	compares := h.old != nil && wasIn != nil
	generated := now.IsGenerated()
	for _, reference := range references {
		var was annotation.Annotation
		var survived bool
		if compares {
			was, survived = f.former(reference)
		}
		if meant, ok := c.repointed(reference, in, survived && f.isInPlace(reference)); ok {
			findings = append(findings, f.repointedFinding(*reference, meant))
			continue
		}
		if !survived || generated {
			continue
		}
		s := survivor{Reference: reference, was: was}
		s.maySlide = in.Config.Severity(rule.Rebound) > rule.Off && f.maySlide(s)
		s.sectionChanged = in.Config.Severity(rule.SectionChanged) > rule.Off && was.Raw == reference.Raw && c.sectionChanged(reference, f.before)
		if s.maySlide || s.sectionChanged {
			suspects = append(suspects, s)
		}
	}
	for _, s := range suspects {
		if s.Binding.Attachment == "" {
			s.Binding = f.after.bind(s.Span.Start)
		}
		if message := f.rebound(s); message != "" {
			findings = append(findings, s.Finding(rule.Rebound, in.Config.Severity(rule.Rebound), message))
		} else if s.sectionChanged && f.citerUnchanged(s) {
			message := "the words of " + s.Target.WithAnchor(s.Anchor) + " changed, and what cites it here did not"
			findings = append(findings, s.Finding(rule.SectionChanged, in.Config.Severity(rule.SectionChanged), message))
		}
	}
	return findings
}

// former finds a reference in the base: on the line that it came from or, if it has moved, by its text alone.
func (f *fileDrift) former(reference *check.Reference) (annotation.Annotation, bool) {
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
	if len(alike) > 1 {
		line, kept := f.diff().OldLines(reference.Place.Line).Kept()
		if i, found := f.onLine(alike, line); kept && found {
			return alike[i], true
		}
	}
	return annotation.Annotation{}, false
}

// onLine returns the index of the annotation on a line of the base.
func (f *fileDrift) onLine(annotations []annotation.Annotation, line int) (int, bool) {
	return slices.BinarySearchFunc(annotations, line, func(found annotation.Annotation, line int) int { return f.before.Line(found.Span.Start) - line })
}
