package resolve

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
)

// withStatusOf adds to a resolution that its document, which may be nil, is no longer in force.
func (r *Resolver) withStatusOf(document *corpus.Document, cited Citation, resolution Resolution) Resolution {
	if document == nil {
		return resolution
	}
	page, err := r.workspace.Library.Page(document.Path)
	if err != nil {
		return unreadable(err)
	}
	if page.Status().Retired() && !r.isCitedBySuccessor(cited, document) {
		resolution.Problems = append(resolution.Problems, r.retired(cited, document, page.Status()))
		if resolution.Status == Resolved {
			resolution.Status = Stale
		}
	}
	return resolution
}

func (r *Resolver) retired(cited Citation, document *corpus.Document, status corpus.Status) Problem {
	problem := Problem{Rule: rule.Retired, Message: fmt.Sprintf("%s is %s", cited.Name(), status.Word)}
	joiner := " and replaced by "
	switch status.Word {
	case corpus.Superseded:
		problem.Rule, joiner = rule.Superseded, " by "
	case corpus.Tombstoned:
		problem.Rule = rule.Tombstoned
	}
	if successor, ok := r.Successor(cited, document); ok {
		problem.Suggestion = cited.Project.Spell(successor, "")
		problem.Message += joiner + problem.Suggestion
	} else if problem.Rule != rule.Retired {
		problem.Message += ", and names no successor"
	}
	return problem
}

// Successor returns what to cite, from the place of a citation, for the document that replaced a retired one.
// That is its path if its number would mean another there.
func (r *Resolver) Successor(from Citation, document *corpus.Document) (annotation.Target, bool) {
	target, next := r.successor(from.Project, document)
	if next == nil {
		return target, target.Kind != 0
	}
	if meant := from.Project.Meant(target, from.Dir); target.Series == project.LLP || len(meant) == 1 && meant[0] == next {
		return target, true
	}
	return annotation.Target{Kind: annotation.Path, Name: strings.TrimPrefix(next.Path, from.Project.Root+"/")}, true
}

// successor returns the number that a document names as its replacement, and the one document that this is, or nil.
func (r *Resolver) successor(in *project.Project, document *corpus.Document) (annotation.Target, *corpus.Document) {
	page, err := r.workspace.Library.Page(document.Path)
	if err != nil {
		return annotation.Target{}, nil
	}
	named, ok := page.Status().Successor(in.Grammar, document.Target.Series)
	if !ok {
		return annotation.Target{}, nil
	}
	link, _ := url.PathUnescape(named.Link)
	if next := in.DocumentAt(path.Join(path.Dir(document.Path), link)); next != nil && next != document {
		return next.Target, next
	}
	if named.Target.Kind != 0 {
		if meant := in.Meant(named.Target, document.Folder()); len(meant) == 1 {
			return named.Target, meant[0]
		}
	}
	return named.Target, nil
}

// isCitedBySuccessor reports whether the citing file replaced a document, at first or second hand.
func (r *Resolver) isCitedBySuccessor(cited Citation, document *corpus.Document) bool {
	if cited.Project.DocumentAt(cited.File) == nil {
		return false
	}
	seen := map[*corpus.Document]bool{}
	for at := document; at != nil && !seen[at]; {
		seen[at] = true
		_, at = r.successor(cited.Project, at)
		if at != nil && at.Path == cited.File {
			return true
		}
	}
	page, err := r.workspace.Library.Page(cited.File)
	return err == nil && page.Supersedes(cited.Project.Grammar, document.Target)
}
