package refmap

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// Query picks out the references to one target. It is safe for concurrent use.
type Query struct {
	Target annotation.Target
	Anchor string
	// Name is the target and anchor as the repository writes them.
	Name string
	// Missing says why the target cannot be found. References to it may remain all the same.
	Missing error

	// paths are the files that the target names: several if documents share a number.
	paths     []string
	workspace *project.Workspace
	outlines  memo.Map[*corpus.Page, *markdown.Outline]
}

// NewQuery reads a target as a person would write it in the project and folder that from gives.
func NewQuery(workspace *project.Workspace, backends []attach.Backend, from resolve.Citation, text string) (*Query, error) {
	cited, err := ParseTarget(workspace, from, text)
	if err != nil {
		return nil, err
	}
	resolver := resolve.New(workspace, backends)
	resolution := resolver.Resolve(cited)
	query := &Query{Target: fromTop(cited.Target, cited.Dir), Anchor: cited.Anchor, workspace: workspace}
	query.Name = cited.Project.Spell(query.Target, query.Anchor)
	if resolution.Status == resolve.NotFound {
		problem := resolution.Problems[0]
		found := &check.Finding{
			Rule: problem.Rule, Message: problem.Message, Suggestion: problem.Suggestion, Anchors: problem.Anchors, AnchorCount: problem.AnchorCount,
		}
		query.Missing = errors.New(found.FullMessage())
	}
	switch {
	case cited.Target.Kind == annotation.Numbered:
		for _, claimant := range cited.Documents() {
			query.paths = append(query.paths, claimant.Path)
		}
	case resolution.Path != "":
		// A link, such as an entry of llp/current, stands for the document that it points at.
		query.paths = []string{resolution.Path, workspace.RealName(resolution.Path)}
		if document := cited.Project.DocumentIn(resolution.Path); document != nil {
			query.paths = slices.Insert(query.paths, 0, document.Path)
		}
	}
	return query, resolution.Err
}

// ParseTarget accepts what a reference may say, and also a bare LLP number and any file's name as a shell completes it.
func ParseTarget(workspace *project.Workspace, cited resolve.Citation, text string) (resolve.Citation, error) {
	text = strings.TrimSpace(text)
	given, anchor, _ := strings.Cut(text, "#")
	given = source.PathFrom(workspace.Abs(cited.Dir), given)
	if name, inside := workspace.Name(given); inside {
		if presence, _ := workspace.Lookup(name); presence == repo.File {
			cited.Dir, cited.Anchor = path.Dir(name), anchor
			cited.Target = annotation.Target{Kind: annotation.Path, Name: "./" + path.Base(name)}
			return cited, nil
		}
	}
	for _, spelling := range []string{text, project.LLP + " " + text} {
		if target, anchor, ok := cited.Project.Grammar.ParseTarget(spelling); ok {
			cited.Target, cited.Anchor = target, anchor
			return cited, nil
		}
	}
	return cited, fmt.Errorf("%q is not a target; name a document or a section, as in LLP 42, ADR-17 or docs/design.md#limits", text)
}

// Documents returns what the query names, with those of the references that match it.
func (q *Query) Documents(references []*check.Reference) []*Referent {
	b := &builder{byKey: map[key]*Referent{}, workspace: q.workspace}
	documents := b.build(q.workspace.Library, Select(references, q.Matches))
	documents = slices.DeleteFunc(documents, func(document *Referent) bool { return q.paths != nil && !slices.Contains(q.paths, document.Path) })
	return noteRivals(q.workspace, documents)
}

// Whole returns the page that the query names as a whole, without references, or nil.
func (q *Query) Whole() *Referent {
	if q.Anchor != "" || len(q.paths) == 0 || !corpus.IsPage(q.paths[0]) {
		return nil
	}
	b := &builder{byKey: map[key]*Referent{}}
	b.document(q.paths[0], q.Target)
	return b.build(q.workspace.Library, nil)[0]
}

func (q *Query) mayBeMeantBy(reference *check.Reference) bool {
	return slices.Contains(q.paths, reference.Path) ||
		slices.ContainsFunc(mayMean(q.workspace, reference), func(claimant *corpus.Document) bool { return slices.Contains(q.paths, claimant.Path) })
}

// Matches reports whether a resolved reference cites the target or a section inside it, however it is spelled.
func (q *Query) Matches(reference *check.Reference) bool {
	switch {
	case q.paths != nil && !q.mayBeMeantBy(reference), q.paths == nil && targetOf(reference) != q.Target:
		return false
	case q.Anchor == "", markdown.Fold(q.Anchor) == markdown.Fold(reference.Anchor):
		return true
	case reference.Page == nil:
		return false
	}
	outline := q.outlines.Get(reference.Page, reference.Page.Outline)
	wanted, exists := outline.IndexOf(q.Anchor)
	index, _ := outline.IndexOf(reference.Anchor)
	for index > wanted {
		index = outline.Parts[index].Parent
	}
	return exists && index == wanted
}
