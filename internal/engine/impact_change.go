package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/baseline"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/refmap"
)

// quotedLines is how much of a section a change's impact holds, unless all is asked for.
const quotedLines = 16

// ChangeRequest asks what the working tree's changes mean for the design.
type ChangeRequest struct {
	// Base is the revision with whose merge base the working tree is compared.
	Base string
	// Target, if not empty, keeps only the links to it.
	Target string
	// Full lifts the limits on length.
	Full bool
}

// ChangeImpact is the links that a change touches, by document and section.
type ChangeImpact struct {
	*check.Result
	ChangeRequest
	// Commit is the merge base. It is empty before the first commit, when every link is new.
	Commit   git.ObjectID
	Sections []TouchedSection
}

// TouchedSection is a section, and the links to it that a change touches.
type TouchedSection struct {
	refmap.QuotedSection
	// Changed is set if the section's words are not the base's.
	Changed bool
	// Deleted is set if only the base has the section. Document, Section and Quote are then the base's.
	Deleted bool
	Links   []baseline.TouchedLink
}

// ChangeImpact compares the links of the whole repository with those of a base.
func (e *Engine) ChangeImpact(request ChangeRequest) (*ChangeImpact, error) {
	before, err := e.openBase(request.Base)
	if err != nil {
		return nil, err
	}
	if before == nil {
		before = snapshot.Empty(e.Workspace.Repository)
	}
	in, err := e.Project()
	if err != nil {
		return nil, err
	}
	impact := &ChangeImpact{ChangeRequest: request, Commit: before.Commit}
	comparison := baseline.NewLinkComparison(e.Workspace, before, e.input.Backends)
	impact.Result, err = e.scanAll(in, comparison.MayTouch)
	if err != nil {
		return nil, err
	}
	links, err := comparison.Touched(impact.Result)
	if err != nil {
		return nil, cmp.Or(e.cancelled(), fmt.Errorf("at the base, %s: %w", impact.Commit.Short(), err))
	}
	links, err = e.linksTo(in, request.Target, links)
	if err != nil {
		return nil, err
	}
	impact.Sections = e.bySection(links, before, request.Full)
	return impact, cmp.Or(e.cancelled(), before.Err())
}

func (e *Engine) linksTo(in *project.Project, target string, links []baseline.TouchedLink) ([]baseline.TouchedLink, error) {
	if target == "" {
		return links, nil
	}
	query, err := e.query(in, target)
	if err != nil {
		return nil, err
	}
	links = slices.DeleteFunc(links, func(link baseline.TouchedLink) bool { return !query.Matches(link.Reference) })
	if len(links) == 0 {
		return nil, query.Missing
	}
	return links, nil
}

func (e *Engine) bySection(links []baseline.TouchedLink, before *snapshot.Snapshot, full bool) []TouchedSection {
	limit := quotedLines
	if full {
		limit = 0
	}
	linkOf := map[*check.Reference]baseline.TouchedLink{}
	var living, deleted []*check.Reference
	for _, link := range links {
		if link.LostItsSection() {
			deleted = append(deleted, link.Was)
			linkOf[link.Was] = link
		} else {
			living = append(living, link.Reference)
			linkOf[link.Reference] = link
		}
	}
	// What has gone comes first, since what still cites it is broken.
	sections := touchedSections(refmap.Cited(before.Library, deleted), linkOf, limit)
	for i := range sections {
		sections[i].Deleted = true
	}
	return append(sections, touchedSections(refmap.Cited(e.Workspace.Library, living), linkOf, limit)...)
}

func touchedSections(documents []*refmap.Referent, linkOf map[*check.Reference]baseline.TouchedLink, limit int) (sections []TouchedSection) {
	for _, section := range refmap.QuoteCited(limit, documents...) {
		touched := TouchedSection{QuotedSection: section}
		for _, reference := range section.References {
			touched.Links = append(touched.Links, linkOf[reference])
			touched.Changed = touched.Changed || linkOf[reference].SectionChanged
		}
		sections = append(sections, touched)
	}
	return sections
}
