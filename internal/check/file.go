package check

import (
	"bytes"
	"path"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/suppress"
)

// File checks one file, and keeps nothing that points into its text. The result is nil if the
// file has nothing to check, and otherwise needs Finish. It fails only on a bad configuration.
func (c *Checker) File(file *source.File) (*Result, error) {
	hasMarkers := suppress.Mentioned(file.Text)
	if !hasMarkers && !bytes.Contains(file.Text, []byte(annotation.Tag)) {
		return nil, nil
	}
	in, err := c.workspace.ProjectAt(path.Dir(file.Path))
	if err != nil {
		return nil, err
	}
	f := &fileCheck{Checker: c, file: file, project: in, result: &Result{}}
	if source.KindOf(file.Path) != source.Markdown {
		f.language = attach.LanguageOf(c.options.Backends, file)
	}
	defer f.closeParse()
	annotations := in.Grammar.Scan(file)
	if hasMarkers {
		markers := f.readMarkers()
		annotations = slices.DeleteFunc(annotations, func(a annotation.Annotation) bool { return markers.Cover(a.Span.Start) })
	}
	if source.KindOf(file.Path) == source.Markdown {
		annotations = slices.DeleteFunc(annotations, func(a annotation.Annotation) bool {
			if in.Config.Markdown == config.MarkdownComments {
				if _, inComment := f.page().CommentAt(a.Span.Start); !inComment {
					return true
				}
			}
			return a.Malformed != ""
		})
	}
	f.check(annotations)
	return f.result, nil
}

// fileCheck is the state of checking one file.
type fileCheck struct {
	*Checker
	file     *source.File
	project  *project.Project
	language *attach.Language
	result   *Result

	binder      *attach.Binder
	markdown    *markdown.Document
	punctuation suppress.Comments
}

// parse returns the file's binder, good for offsets up to through. Only the first call parses.
func (f *fileCheck) parse(through int) *attach.Binder {
	if f.binder == nil {
		f.binder = attach.NewBinder(f.language, f.file, through)
	}
	return f.binder
}

func (f *fileCheck) closeParse() {
	if f.binder != nil {
		f.binder.Close()
	}
}

func (f *fileCheck) page() *markdown.Document {
	if f.markdown == nil {
		if f.markdown = markdown.Parse(f.file.Text); f.markdown.Refused != nil {
			f.result.Unreadable = append(f.result.Unreadable, repo.Unreadable(f.file.Path, f.markdown.Refused))
		}
	}
	return f.markdown
}

// check resolves first, because a file needs a parse only if that could change the output.
func (f *fileCheck) check(annotations []annotation.Annotation) {
	references := make([]Reference, len(annotations))
	bind, through := make([]bool, len(annotations)), -1
	generated := sync.OnceValue(f.file.IsGenerated)
	var screen *attach.Screen
	if f.language != nil && len(annotations) > 0 && f.wants(f.project, finding.Orphaned) {
		screen = attach.NewScreen(f.language, f.file)
	}
	for i, found := range annotations {
		reference := &references[i]
		reference.Annotation, reference.Place.File = found, f.file.Path
		f.resolve(reference)
		bind[i] = slices.ContainsFunc(reference.Problems, func(problem resolve.Problem) bool { return f.wants(f.project, problem.Rule) }) ||
			found.Malformed == "" && (f.options.Bind != nil && f.options.Bind(reference) || screen != nil && !screen.Passes(found.Span.Start) && !generated())
		if bind[i] {
			through = found.Span.Start
		}
	}
	for i := range references {
		reference := &references[i]
		if bind[i] {
			if reference.Binding = f.parse(through).Bind(reference.Span.Start); reference.Binding.Attachment == attach.Orphan && generated() {
				reference.Binding = attach.Binding{Attachment: attach.None}
			}
		}
		if bind[i] || f.options.KeepReferences {
			reference.Place = finding.PlaceOf(f.file, reference.Span)
			f.report(reference)
		}
		if reference.Malformed == "" {
			f.result.Counts[reference.Worst]++
			f.result.FilesCiting = 1
		}
	}
	if f.options.KeepReferences {
		f.result.References = slices.DeleteFunc(references, func(reference Reference) bool { return reference.Malformed != "" })
	}
}
