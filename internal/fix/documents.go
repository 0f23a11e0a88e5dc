package fix

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/resolve"
)

// relocate proposes a target that has taken the place of the cited one, with the anchor's replacement if it has gone too.
func (p *problem) relocate(target annotation.Target, confidence Confidence, evidence string) []Choice {
	anchor := p.reference.Anchor
	if there := p.resolve(target, anchor); there.Status == resolve.NotFound && !p.namesHeadingIn(there.Page) {
		if there.Page == nil {
			return nil
		}
		if lost := p.tracer.LostAnchor(there.Page, anchor); lost != nil && lost.Match == lineage.SameWords {
			anchor, evidence = lost.Replacement, evidence+"; "+lossEvidence(lost)
		} else {
			confidence, evidence = Plausible, evidence+fmt.Sprintf("; but it has no section %q", anchor)
		}
	}
	return p.retarget(target, anchor, confidence, evidence)
}

// namesHeadingIn reports whether an anchor that is written in words names a section of a page, which may be nil.
func (p *problem) namesHeadingIn(page *corpus.Page) bool {
	form, span := p.reference.AnchorForm, p.reference.AnchorSpan
	if page == nil || form != annotation.Heading && form != annotation.OpenHeading {
		return false
	}
	_, _, ok := resolve.HeadingNamed(page, string(p.file.Text[span.Start:span.End]), form == annotation.OpenHeading)
	return ok
}

// renumberings proposes the documents that once had the cited number. Another may have it now.
func (p *problem) renumberings() (repairs []Choice) {
	cited, in := p.reference.Target, p.draft.project
	if cited.Kind != annotation.Numbered {
		return nil
	}
	series := in.Series(cited.Series)
	for _, former := range p.tracer.FormerClaimants(series, cited.Name, path.Dir(p.file.Path)) {
		if _, had := former.Page.Anchor(p.reference.Anchor); p.reference.Page != nil && !had {
			continue
		}
		_, title := corpus.SplitTitle(former.Page.Title(), series.Name)
		when := lineage.When(former.Commit)
		titled, moved := p.tracer.Titled(series, title), series.At(former.To)
		if moved != nil && moved.Target == cited {
			continue
		}
		for _, document := range titled {
			evidence := fmt.Sprintf("%s had the same title, %q, until it lost its number %s", series.Spell(cited), title, when)
			if document.Target != cited && p.leadsTo(document) {
				repairs = append(repairs, p.relocate(document.Target, confidentIf(len(titled) == 1 || document == moved), evidence)...)
			}
		}
		// Short documents from one template look like a rename to git, so the names must agree too.
		if moved != nil && !slices.Contains(titled, moved) && p.leadsTo(moved) {
			sure := len(titled) == 0 && lineage.HasSlug(moved.Path) && corpus.Slug(moved.Path) == corpus.Slug(former.From)
			repairs = append(repairs, p.relocate(moved.Target, confidentIf(sure), fmt.Sprintf("%s was moved to %s %s", former.From, moved.Path, when))...)
		}
	}
	return repairs
}

// leadsTo is false of a document whose number means another one in this file.
func (p *problem) leadsTo(document *corpus.Document) bool {
	return p.draft.project.MayMean(document, path.Dir(p.file.Path))
}

// titledAsGloss needs no history.
func (p *problem) titledAsGloss() (repairs []Choice) {
	gloss := strings.TrimSpace(strings.TrimSuffix(" "+p.reference.Gloss, brokenMark))
	for _, document := range p.tracer.Titled(p.draft.project.Series(p.reference.Target.Series), gloss) {
		if p.leadsTo(document) {
			repairs = append(repairs, p.relocate(document.Target, Plausible, "the gloss is its title")...)
		}
	}
	return repairs
}

// successor follows a retired document to the one that is in force.
func (p *problem) successor() []Choice {
	at, chain := p.reference.Resolution, []string{p.citation(p.reference.Target, "").Name()}
	var target annotation.Target
	for at.Document != nil && at.Page.Status().Retired() {
		next, named := p.resolver.Successor(p.citation(p.reference.Target, ""), at.Document)
		name := p.draft.project.Spell(next, "")
		if !named || slices.Contains(chain, name) {
			return nil
		}
		target, at = next, p.resolve(next, "")
		chain = append(chain, name)
	}
	if at.Status != resolve.Resolved || len(at.Problems) > 0 {
		return nil
	}
	evidence := chain[0] + " names " + strings.Join(chain[1:], ", which names ") + " as its successor"
	anchor := p.reference.Anchor
	if p.reference.Target.Kind == annotation.Path {
		target = p.pathTo(at.Path, p.reference.Path)
	}
	if _, has := at.Page.Anchor(anchor); has || anchor == "" {
		return p.retarget(target, anchor, Confident, evidence)
	}
	var repairs []Choice
	for _, name := range lookAlikes(at.Page, anchor) {
		repairs = append(repairs, p.retarget(target, name, Plausible, fmt.Sprintf("%s, and this section is spelled much like %q", evidence, anchor))...)
	}
	return append(repairs, p.retarget(target, "", Plausible, fmt.Sprintf("%s, but that has no section %q", evidence, anchor))...)
}
