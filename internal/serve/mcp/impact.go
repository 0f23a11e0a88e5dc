package mcp

import (
	"errors"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/history/baseline"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/resolve"
)

const impactDescription = `List the code that cites a design document, a section or a file. Use it before you change, move or delete one, and to find what implements or tests a decision. ` +
	`With a base it lists instead the links that the working tree's changes touch, which is what to reread before a commit or a review.`

type impactArguments struct {
	Target string `json:"target,omitempty" jsonschema:"such as LLP 42, LLP 42#rotation, ADR-17 or docs/design.md#limits; needed unless there is a base"`
	Base   string `json:"base,omitempty" jsonschema:"a git revision, such as HEAD or origin/main"`
	Paging
}

type impactResult struct {
	PageInfo
	Total int         `json:"total" jsonschema:"the number of links on all pages"`
	Links []linkEntry `json:"links"`
}

type linkEntry struct {
	Target   string `json:"target,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line"`
	On       string `json:"on,omitempty" jsonschema:"the code that the annotation is attached to"`
	Relation string `json:"relation,omitempty"`
	Gloss    string `json:"gloss,omitempty"`
	Broken   bool   `json:"broken,omitzero"`
	// Change is known only against a base.
	Change baseline.LinkChange `json:"change,omitempty" jsonschema:"what the working tree did to the link; a removed one has its place in the base"`
}

func newLinkEntry(reference *check.Reference) linkEntry {
	return linkEntry{
		Target: report.Clip(reference.Target.WithAnchor(reference.Anchor)), File: reference.Place.File, Line: reference.Place.Line,
		On: report.Clip(report.Citer(reference)), Relation: report.Clip(reference.Relation), Gloss: report.Clip(reference.Gloss),
		Broken: reference.Status == resolve.NotFound,
	}
}

func runImpact(eng *engine.Engine, args impactArguments, pages *pager) (*impactResult, error) {
	if err := refuseOutside(eng, args.Target); err != nil {
		return nil, err
	}
	switch {
	case args.Base != "":
		return changeImpact(eng, args, pages)
	case args.Target == "":
		return nil, errors.New("give a target, a base or both")
	}
	impact, err := eng.Impact(args.Target)
	if err != nil {
		return nil, err
	}
	var references []*check.Reference
	for _, document := range impact.Documents {
		for _, section := range document.Sections {
			references = append(references, section.References...)
		}
	}
	links := pages.take(references, newLinkEntry)
	return &impactResult{pages.page(impact.Unreadable), len(references), links}, nil
}

func changeImpact(eng *engine.Engine, args impactArguments, pages *pager) (*impactResult, error) {
	impact, err := eng.ChangeImpact(engine.ChangeRequest{Base: args.Base, Target: args.Target})
	if err != nil {
		return nil, err
	}
	var touched []baseline.TouchedLink
	for _, section := range impact.Sections {
		touched = append(touched, section.Links...)
	}
	links := pages.take(touched, func(link baseline.TouchedLink) linkEntry {
		entry := newLinkEntry(link.Reference)
		entry.Change = link.Change
		return entry
	})
	return &impactResult{pages.page(impact.Unreadable), len(touched), links}, nil
}

// refuseOutside fails for a target that, read as a path, leaves the repository. It need not exist.
func refuseOutside(eng *engine.Engine, target string) error {
	path, _, _ := strings.Cut(strings.TrimSpace(target), "#")
	if _, err := eng.Locate(strings.ReplaceAll(path, `\`, "/")); errors.Is(err, engine.ErrOutside) {
		return err
	}
	return nil
}
