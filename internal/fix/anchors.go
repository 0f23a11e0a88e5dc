package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/resolve"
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
	return slices.Concat(p.transferRepairs(), p.anchorRepairs(), elsewhere)
}

// transferRepairs follows a section to another document.
func (p *problem) transferRepairs() (repairs []Choice) {
	reference := p.reference
	when := lineage.When(p.tracer.LostAnchor(reference.Page, reference.Anchor).Commit)
	transfers := p.tracer.Transfers(reference.Page, reference.Anchor)
	for _, transfer := range transfers {
		target := p.pathTo(transfer.Path, reference.Path)
		// A number serves only if it leads there from here.
		document := p.draft.project.DocumentAt(transfer.Path)
		if document != nil && reference.Target.Kind != annotation.Path && p.resolve(document.Target, transfer.Anchor).Path == transfer.Path {
			target = document.Target
		}
		there := p.resolve(target, transfer.Anchor)
		if there.Status == resolve.NotFound || there.Path != transfer.Path {
			continue
		}
		evidence := "the section went " + when + ", and this one has much the same text"
		if transfer.Sure {
			evidence = "the section was moved there " + when
		}
		sure := transfer.Sure && there.Status == resolve.Resolved && len(there.Problems) == 0
		repairs = append(repairs, p.retarget(target, transfer.Anchor, confidentIf(sure), evidence)...)
	}
	// Text that many documents have is a template's.
	if len(repairs) > offered {
		return slices.DeleteFunc(repairs, func(repair Choice) bool { return repair.Confidence != Confident })
	}
	return repairs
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
