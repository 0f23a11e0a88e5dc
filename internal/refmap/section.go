package refmap

import (
	"maps"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
)

// Section is a part of a document, and the references to it.
type Section struct {
	markdown.Part
	// Unknown marks an anchor that is cited but was not found.
	Unknown bool
	// References leaves out those to the sections inside this one, which Total counts too.
	References []*check.Reference
	Total      int

	implemented, tested bool
}

// Untested reports whether code implements the section although nothing tests it or a section inside it.
func (s *Section) Untested() bool { return s.implemented && !s.tested }

// IsWhole reports whether the section is the document as a whole.
func (s *Section) IsWhole() bool { return s.Depth == 0 }

// Heading returns the words by which to show the section. It is empty for the whole of what has no text, such as a commit.
func (s *Section) Heading() string {
	switch {
	case s.IsWhole() && s.Span.End == 0:
		return ""
	case s.IsWhole():
		return "The document as a whole"
	case s.Title == "":
		return "#" + s.Anchor
	}
	return s.Title
}

// Trouble says why a cited section is missing or retired, and is empty if it is neither.
func (s *Section) Trouble() (string, resolve.Reach) {
	worst := slices.MaxFunc(s.References, func(a, b *check.Reference) int { return int(a.Worst - b.Worst) })
	switch {
	case worst.Status != resolve.NotFound && worst.Status != resolve.Stale:
		return "", worst.Status
	case worst.Status == resolve.NotFound && worst.Worst == rule.Broken: // in a string, for one, it is only a hint
		return "BROKEN: " + worst.Problems[0].Message, worst.Status
	}
	return worst.Problems[0].Message, worst.Status
}

// ByRelation groups the section's references: the standard relations, then the others, then references with none.
func (s *Section) ByRelation() (groups [][]*check.Reference) {
	related := map[string][]*check.Reference{}
	for _, reference := range s.References {
		related[RelationOf(reference)] = append(related[RelationOf(reference)], reference)
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(related)), func(relation string) bool { return relation == "" })
	for _, relation := range slices.Concat(project.StandardRelations, others, []string{""}) {
		if group := related[relation]; group != nil {
			groups = append(groups, group)
			delete(related, relation)
		}
	}
	return groups
}

// RelationOf returns a reference's relation in lower case.
func RelationOf(reference *check.Reference) string { return strings.ToLower(reference.Relation) }
