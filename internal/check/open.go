package check

import (
	"sync"

	"github.com/refcheck/ref-check/internal/annotation/suppress"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// OpenFile answers for any place in a file as a check does for its annotations, and parses only when it must.
// It is not safe for concurrent use, and must be closed.
type OpenFile struct {
	check   *fileCheck
	markers func() *suppress.Markers
}

// Open fails only on a bad configuration.
func (c *Checker) Open(file *source.File) (*OpenFile, error) {
	f, err := c.newFileCheck(file)
	if err != nil {
		return nil, err
	}
	markers := func() *suppress.Markers {
		if !suppress.Mentioned(file.Text) {
			return &suppress.Markers{}
		}
		return f.readMarkers()
	}
	return &OpenFile{f, sync.OnceValue(markers)}, nil
}

func (c *Checker) newFileCheck(file *source.File) (*fileCheck, error) {
	in, err := c.workspace.ProjectOf(file.Path)
	if err != nil {
		return nil, err
	}
	f := &fileCheck{Checker: c, file: file, project: in, result: &Result{}, generated: sync.OnceValue(file.IsGenerated)}
	if source.KindOf(file.Path) != source.Markdown {
		f.language = attach.LanguageOf(c.options.Backends, file)
	}
	f.binder = attach.NewBinder(f.language, file)
	return f, nil
}

// Close frees the parse. A later question parses again.
func (o *OpenFile) Close() { o.check.binder.Close() }

// Project returns the one that the file belongs to.
func (o *OpenFile) Project() *project.Project { return o.check.project }

// Language is nil if no backend reads the file.
func (o *OpenFile) Language() *attach.Language { return o.check.language }

// Suppressed reports whether a marker covers offset.
func (o *OpenFile) Suppressed(offset int) bool { return o.markers().Cover(offset) }

// Binder returns the file's parse.
func (o *OpenFile) Binder() *attach.Binder { return o.check.binder }

// Follow resolves a citation for a reference, whose anchor may be in any spelling.
func (o *OpenFile) Follow(reference *Reference, cited resolve.Citation) {
	o.check.follow(reference, cited)
}

func (f *fileCheck) follow(reference *Reference, cited resolve.Citation) {
	reference.Resolution = f.resolver.Resolve(cited)
	f.resolveHeading(reference, cited)
}
