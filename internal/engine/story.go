package engine

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/refmap/story"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
)

// Story is one file in the order of its design.
type Story struct {
	*check.Result
	*story.Story
}

// Story answers for the input's one path. Unless full is set, long sections and constructs are cut short.
func (e *Engine) Story(full bool) (*Story, error) {
	if presence, _ := e.Workspace.Lookup(e.Names[0]); presence == repo.Folder {
		return nil, fmt.Errorf("%s is a folder; story takes one file", e.input.Paths[0])
	}
	result, err := e.scan(e.Names, Bound(rule.Broken))
	if err != nil {
		return nil, err
	}
	file, err := e.Workspace.Read(e.Names[0])
	if err != nil {
		return nil, err
	}
	documents := refmap.Cited(e.Workspace.Library, result.References)
	outline := attach.Outline(attach.LanguageOf(e.input.Backends, file), file)
	return &Story{result, story.Build(file, outline, documents, full)}, nil
}
