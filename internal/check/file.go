package check

import (
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/annotation/suppress"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// File checks one file, and keeps nothing that points into its text. The result is nil if the
// file has nothing to check, and otherwise needs Finish. It fails only on a bad configuration.
func (c *Checker) File(file *source.File) (*Result, error) {
	hasMarkers := suppress.Mentioned(file.Text)
	if !hasMarkers && !annotation.Mentioned(file.Text) {
		return nil, nil
	}
	f, err := c.newFileCheck(file)
	if err != nil {
		return nil, err
	}
	defer f.binder.Close()
	markers := &suppress.Markers{}
	if hasMarkers {
		markers = f.readMarkers()
	}
	var reference Reference
	for found := range f.project.Grammar.Each(file) {
		if !markers.Cover(found.Span.Start) && f.counts(&found) && f.isMeant(&found) {
			reference = Reference{Annotation: found, Place: source.Place{File: file.Path}}
			f.check(&reference)
		}
	}
	return f.result, nil
}

// counts reports whether an annotation is read. Markdown shows forms such as "LLP NNNN" on purpose,
// so there a malformed one counts only in a comment or at the start of a line of prose.
func (f *fileCheck) counts(found *annotation.Annotation) bool {
	if source.KindOf(f.file.Path) != source.Markdown {
		return true
	}
	readsProse, at := f.project.Config.Markdown != config.MarkdownComments, found.Span.Start
	if readsProse && found.Malformed == "" {
		return true
	}
	if _, inComment := f.page().CommentAt(at); inComment {
		return true
	}
	_, inProse := source.SpanAt(f.page().Paragraphs, at)
	return readsProse && inProse && f.file.LineStart(at) == at
}

// isMeant reports whether the project bears out an annotation that may be prose or another tool's.
func (f *fileCheck) isMeant(found *annotation.Annotation) bool {
	if !found.Tentative {
		return true
	}
	if found.Relation != "" {
		if _, near := f.nearRelation(found.Relation); near || f.project.KnowsRelation(found.Relation) {
			return true
		}
	}
	return found.Malformed == "" && f.resolver.StartsInProject(f.citation(found.Target, ""))
}

// fileCheck is the state of checking one file.
type fileCheck struct {
	*Checker
	file     *source.File
	project  *project.Project
	language *attach.Language
	result   *Result

	binder      *attach.Binder
	markdown    *markdown.Index
	screen      *attach.Screen
	punctuation suppress.Comments
	generated   func() bool
}

func (f *fileCheck) page() *markdown.Index {
	if f.markdown == nil {
		f.markdown = markdown.Parse(f.file.Text)
		if f.markdown.Refused != nil {
			f.result.Unreadable = append(f.result.Unreadable, repo.Unreadable(f.file.Path, f.markdown.Refused))
		}
	}
	return f.markdown
}

// check resolves first, because a reference needs a parse only if that could change the output.
func (f *fileCheck) check(reference *Reference) {
	f.resolve(reference)
	bind := f.needsBinding(reference)
	if bind || f.options.KeepReferences {
		reference.Place = source.PlaceOf(f.file, reference.Span)
	}
	if bind {
		reference.Binding = f.binder.Bind(reference.Span.Start)
		if reference.Binding.Attachment == attach.Orphan && f.generated() {
			reference.Binding = attach.Binding{Attachment: attach.None}
		}
		f.report(reference)
	}
	if reference.Malformed != "" {
		return
	}
	f.result.Count(reference)
	f.result.FilesCiting = 1
	if f.options.KeepReferences {
		f.result.References = append(f.result.References, new(*reference))
	}
}

func (f *fileCheck) needsBinding(reference *Reference) bool {
	switch {
	case slices.ContainsFunc(reference.Problems, func(problem resolve.Problem) bool { return f.Wants(f.project, problem.Rule) }):
		return true
	case reference.Malformed != "":
		return false
	case f.options.Bind != nil && f.options.Bind(reference):
		return true
	case f.language == nil || !f.Wants(f.project, rule.Orphaned):
		return false
	case f.screen == nil:
		f.screen = attach.NewScreen(f.language, f.file)
	}
	return !f.screen.Passes(reference.Span.Start) && !f.generated()
}
