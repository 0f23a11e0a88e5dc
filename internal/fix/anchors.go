package fix

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
)

// offered is how many look-alikes are proposed for one name.
const offered = 3

// fateOf is nil for an anchor that the page never had.
func (f *Fixer) fateOf(page *corpus.Page, anchor string) *lineage.Fate {
	return f.fates.Get([2]string{page.Path, anchor}, func() *lineage.Fate {
		if fate, ok := f.tracer.FateOf(page, anchor); ok {
			return &fate
		}
		return nil
	})
}

func fateEvidence(fate *lineage.Fate) string {
	switch when := lineage.When(fate.Commit); fate.Kinship {
	case lineage.SameWords:
		return "the section was renamed " + when + ", and kept its text"
	case lineage.Absorbed:
		return "the anchor went " + when + ", and this section holds its text"
	default:
		return "this took the section's place " + when + ", with other text"
	}
}

// sectionRepairs weighs the cited document against those that had its number before. If it once had
// the anchor itself, that is what broke the reference: names such as "context" are in many documents.
func (p *problem) sectionRepairs() []Choice {
	if _, _, ok := annotation.Lines(p.reference.Anchor); ok { // nothing shows which line was meant
		return nil
	}
	elsewhere := p.renumberings()
	if p.fateOf(p.reference.Page, p.reference.Anchor) == nil {
		return append(elsewhere, p.anchorRepairs()...)
	}
	for i := range elsewhere {
		elsewhere[i].Confidence = min(elsewhere[i].Confidence, Plausible)
	}
	return append(p.anchorRepairs(), elsewhere...)
}

// anchorRepairs trusts history over spelling: an anchor that once existed was not mistyped.
func (p *problem) anchorRepairs() (repairs []Choice) {
	reference := p.reference
	fate := p.fateOf(reference.Page, reference.Anchor)
	if fate != nil && fate.Heir != "" {
		repairs = p.retarget(reference.Target, fate.Heir, confidentIf(fate.Kinship == lineage.SameWords), fateEvidence(fate))
	}
	for _, match := range reference.Page.Citable().Nearest(reference.Anchor, offered) {
		if !match.Near {
			continue
		}
		evidence := fmt.Sprintf("it is spelled much like %q", reference.Anchor)
		if fate != nil {
			evidence += ", which went " + lineage.When(fate.Commit)
		}
		repairs = append(repairs, p.retarget(reference.Target, match.Name, confidentIf(fate == nil && p.found.Typo != nil), evidence)...)
	}
	return repairs
}
