package engine

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Orphan is an orphaned annotation and the source around it.
type Orphan struct {
	check.Finding
	Source source.Excerpt `json:"source"`
}

// Orphans is the answer to a request for orphans.
type Orphans struct {
	*Outcome
	// List has an entry for each of the outcome's findings.
	List []Orphan
}

// Orphans finds the annotations that are attached to no code, even where a project has turned that rule off.
func (e *Engine) Orphans() (*Orphans, error) {
	outcome, err := e.Check(CheckRequest{Only: rule.Orphaned})
	if err != nil {
		return nil, err
	}
	orphans := &Orphans{Outcome: outcome}
	var file *source.File
	for _, found := range outcome.Findings {
		if file == nil || file.Path != found.File {
			file, err = e.Workspace.Read(found.File)
		}
		if err != nil {
			return nil, err
		}
		orphans.List = append(orphans.List, Orphan{found, OrphanExcerpt(found, file)})
	}
	return orphans, nil
}

// OrphanExcerpt holds the line above an orphan, and enough below it to see the gap and what follows.
func OrphanExcerpt(found check.Finding, file *source.File) source.Excerpt {
	const below, most = 3, 10
	last := found.EndLine + below
	if found.Intended != nil && found.Intended.Line < found.Line+most {
		last = found.Intended.Line
	}
	return file.Excerpt(found.Line-1, min(last, found.Line+most))
}
