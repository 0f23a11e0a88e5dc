package fix

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
)

// offered is how many look-alikes are proposed for one name.
const offered = 3

// lookAlikes lists the anchors of a page that are spelled much like one that it lacks.
func lookAlikes(page *corpus.Page, anchor string) (names []string) {
	for _, match := range page.Citable().Nearest(anchor, offered) {
		if match.Near {
			names = append(names, match.Name)
		}
	}
	return names
}

func lossEvidence(lost *lineage.LostAnchor) string {
	switch when := lineage.When(lost.Commit); lost.Match {
	case lineage.SameWords:
		return "the section was renamed " + when + ", and kept its text"
	case lineage.Merged:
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
	if p.reference.Page == nil { // a symbol, whose namesake may be another thing
		if _, meant, ok := strings.CutLast(p.found.Suggestion, "#"); ok {
			return p.retarget(p.reference.Target, meant, Plausible, fmt.Sprintf("it is named much like %q", p.reference.Anchor))
		}
		return nil
	}
	elsewhere := p.renumberings()
	if p.tracer.LostAnchor(p.reference.Page, p.reference.Anchor) == nil {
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
	lost := p.tracer.LostAnchor(reference.Page, reference.Anchor)
	if lost != nil && lost.Replacement != "" {
		repairs = p.retarget(reference.Target, lost.Replacement, confidentIf(lost.Match == lineage.SameWords), lossEvidence(lost))
	}
	evidence := fmt.Sprintf("it is spelled much like %q", reference.Anchor)
	if lost != nil {
		evidence += ", which went " + lineage.When(lost.Commit)
	}
	for _, name := range lookAlikes(reference.Page, reference.Anchor) {
		repairs = append(repairs, p.retarget(reference.Target, name, confidentIf(lost == nil && p.found.Typo != nil), evidence)...)
	}
	return repairs
}
