package engine

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/mention"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
)

// Impact is documents, each with the references to it.
type Impact struct {
	*check.Result
	// Query is nil if every document was asked for.
	Query     *refmap.Query
	Documents []*refmap.Referent
	// Mentions is empty until AddMentions.
	Mentions mention.Tally
}

// Impact finds the references, anywhere in the repository, to a target as a person would write it in the input's folder.
func (e *Engine) Impact(target string) (*Impact, error) {
	in, err := e.Project()
	if err != nil {
		return nil, err
	}
	query, err := e.query(in, target)
	if err != nil {
		return nil, err
	}
	result, err := e.scanAll(in, query.Matches)
	if err != nil {
		return nil, err
	}
	documents := query.Documents(result.References)
	if len(documents) == 0 && query.Missing != nil && len(result.Unreadable) == 0 {
		return nil, query.Missing
	}
	return &Impact{Result: result, Query: query, Documents: documents}, nil
}

func (e *Engine) query(in *project.Project, target string) (*refmap.Query, error) {
	return refmap.NewQuery(e.Workspace, e.input.Backends, resolve.Citation{Project: in, Dir: e.Names[0]}, target)
}

// Coverage returns every document of the project in the input's folder, and every other file that it cites.
func (e *Engine) Coverage() (*Impact, error) {
	in, err := e.Project()
	if err != nil {
		return nil, err
	}
	result, err := e.scanAll(in, nil)
	if err != nil {
		return nil, err
	}
	return &Impact{Result: result, Documents: refmap.Documents(e.Workspace, result, in.Root)}, nil
}

// scanAll reads the whole repository, since any code may cite a project's documents. The project itself may lie in a folder that is skipped.
func (e *Engine) scanAll(in *project.Project, bind func(*check.Reference) bool) (*check.Result, error) {
	return e.scan(slices.Compact([]string{".", in.Root}), check.Options{KeepReferences: true, Bind: bind, Floor: rule.Broken})
}
