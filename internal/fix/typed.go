package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// TakesTarget reports whether the finding is about what is cited, so that Anchors and Cite apply.
// They serve until the next question.
func (q Question) TakesTarget() bool {
	return !slices.Contains([]rule.ID{rule.Orphaned, rule.Displaced, rule.Rebound}, q.Finding.Rule)
}

// OfferedAnchor is a name to cite, and the heading that it names or lies under.
type OfferedAnchor struct {
	Name, Title string
	// Level is the heading's, or 0 above the first.
	Level int
}

// Anchors lists those of a document that the user has typed or, given no text, of the cited one.
func (q Question) Anchors(typed string) ([]OfferedAnchor, error) {
	target, _, err := q.problem.parseTyped(typed)
	if err != nil {
		return nil, err
	}
	there, err := q.problem.reach(target, "")
	if err != nil {
		return nil, err
	}
	if source.KindOf(there.Path) != source.Markdown {
		return nil, fmt.Errorf("%s is not a Markdown document", target)
	}
	page, err := q.problem.workspace.Library.Page(there.Path)
	if err != nil {
		return nil, err
	}
	var anchors []OfferedAnchor
	for _, anchor := range slices.SortedStableFunc(slices.Values(page.Anchors), func(a, b markdown.Anchor) int { return a.Offset - b.Offset }) {
		if !corpus.IsOffered(anchor) {
			continue
		}
		listed := OfferedAnchor{Name: anchor.Name}
		if section := page.SectionOf(anchor); section != nil {
			listed.Title, listed.Level = section.Title, section.Level
		}
		anchors = append(anchors, listed)
	}
	if len(anchors) == 0 {
		return nil, fmt.Errorf("%s has no sections", target)
	}
	return anchors, nil
}

// Cite returns the choice to cite what the user has typed: a target, or "#anchor" in the cited document. It fails unless that would pass a check.
func (q Question) Cite(typed string) (Choice, error) {
	p := q.problem
	target, anchor, err := p.parseTyped(typed)
	if err != nil {
		return Choice{}, err
	}
	there, err := p.reach(target, anchor)
	if err != nil {
		return Choice{}, err
	}
	if there.Status == resolve.Stale && len(there.Problems) > 0 {
		return Choice{}, errors.New(there.Problems[0].Message)
	}
	// A check is lenient about letter case, and a browser is not.
	if there.Page != nil {
		if known, ok := there.Page.Anchor(anchor); ok && known.Form == markdown.Slug {
			anchor = known.Name
		}
	}
	if target == p.reference.Target && anchor == p.reference.Anchor {
		return Choice{}, errors.New("that is what it cites now")
	}
	evidence := ""
	if there.Status == resolve.Unchecked {
		evidence = "ref-check cannot follow this, so it is taken as typed"
	}
	choices := p.retarget(target, anchor, Plausible, evidence)
	if len(choices) == 0 {
		return Choice{}, fmt.Errorf("%s cannot be written in place of this reference; edit it by hand", target.WithAnchor(anchor))
	}
	return choices[0], nil
}

func (p *problem) parseTyped(typed string) (target annotation.Target, anchor string, err error) {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(typed), annotation.Tag+" "))
	if name, isAnchor := strings.CutPrefix(text, "#"); isAnchor || text == "" {
		return p.reference.Target, name, nil
	}
	target, anchor, ok := p.draft.project.Grammar.ParseTarget(text)
	if !ok {
		return target, "", fmt.Errorf("%q is not a target, such as \"LLP 42#rotation\" or \"docs/spec.md\"", text)
	}
	return target, anchor, nil
}

// reach fails, with the words of a check, on a target that is broken.
func (p *problem) reach(target annotation.Target, anchor string) (resolve.Resolution, error) {
	there := p.resolve(target, anchor)
	if there.Err != nil || there.Status != resolve.NotFound {
		return there, there.Err
	}
	message := target.WithAnchor(anchor) + " does not exist"
	if len(there.Problems) > 0 {
		message = there.Problems[0].Message
	}
	return there, errors.New(message)
}
