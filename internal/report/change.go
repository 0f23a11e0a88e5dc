package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/history/baseline"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/resolve"
)

// changeEntry is an impact entry, and what a change did to it.
type changeEntry struct {
	impactEntry
	Change         baseline.LinkChange `json:"change"`
	SectionChanged bool                `json:"sectionChanged"`
	SectionDeleted bool                `json:"sectionDeleted"`
	SectionText    string              `json:"sectionText"`
	OmittedLines   int                 `json:"omittedLines,omitzero"`
}

// ChangeImpactJSON writes the links that a change touches, in the order in which ChangeImpact shows them.
func (p *Printer) ChangeImpactJSON(impact *engine.ChangeImpact) {
	var entries []changeEntry
	for _, section := range impact.Sections {
		text := strings.Join(section.Quote.Lines, "\n")
		for _, link := range section.Links {
			entry := newImpactEntry(link.Reference, section.Document, section.Section)
			entries = append(entries, changeEntry{entry, link.Change, link.SectionChanged, section.Deleted, text, section.Quote.Omitted})
		}
	}
	p.JSONArray(entries)
}

var changeStyles = map[baseline.LinkChange]TextStyle{baseline.Added: Green, baseline.Removed: Red, baseline.CodeChanged: Yellow, baseline.SectionChanged: Yellow}

// ChangeImpact writes the links that a change touches, under the text of their sections.
func (p *Printer) ChangeImpact(impact *engine.ChangeImpact) {
	for _, sections := range byDocument(impact) {
		p.Line(append([]Segment{Dim.In("━━ ")}, p.documentHeading(sections[0].Document)...)...)
		for _, section := range sections {
			p.touchedSection(section)
		}
		p.Line()
	}
	p.Line(Text(changeTotals(impact, func(text string) string { return text })))
}

func (p *Printer) touchedSection(section engine.TouchedSection) {
	p.quotedSection(section.QuotedSection, sectionState(section), sectionTrouble(section))
	p.Line()
	for _, link := range section.Links {
		p.Line(Text("  "), changeStyles[link.Change].In(fmt.Sprintf("%-9s", link.Change)), Cyan.In(p.Place(link.Place)),
			Bold.In(prefixed("  ", Citer(link.Reference))), Green.In(prefixed("  ", refmap.RelationOf(link.Reference))), Red.In(prefixed("  ", linkState(link))))
		if link.Gloss != "" {
			p.Line(Text(strings.Repeat(" ", 11)), Dim.In(link.Gloss))
		}
	}
}

func byDocument(impact *engine.ChangeImpact) [][]engine.TouchedSection {
	return groupBy(impact.Sections, func(section engine.TouchedSection) *refmap.Referent { return section.Document })
}

func sectionState(section engine.TouchedSection) string {
	switch {
	case section.Deleted:
		return "(deleted)"
	case section.Changed:
		return "(changed)"
	}
	return ""
}

// sectionTrouble is empty for a section that is deleted, since its state says that.
func sectionTrouble(section engine.TouchedSection) Segment {
	if section.Deleted {
		return Segment{}
	}
	return troubleWith(section.Section)
}

// linkState says what the change alone does not: that a link is left broken, or is on other code than it was.
func linkState(link baseline.TouchedLink) string {
	switch {
	case link.Change == baseline.Removed:
		return ""
	case link.Status == resolve.NotFound:
		return "(broken)"
	case link.Change == baseline.CodeChanged && Citer(link.Was) != "" && Citer(link.Was) != Citer(link.Reference):
		return "(was " + Citer(link.Was) + ")"
	}
	return ""
}

// changeTotals returns a sentence, in which the words of the request have passed through escape.
func changeTotals(impact *engine.ChangeImpact, escape func(string) string) string {
	subject := "There is no commit yet, and the working tree"
	if impact.Commit != "" {
		subject = fmt.Sprintf("Against %s (merge base %s), the change", escape(impact.Base), impact.Commit.Short())
	}
	if len(impact.Sections) == 0 {
		return subject + " touches no link" + escape(prefixed(" to ", impact.Target)) + "."
	}
	counts, total := map[baseline.LinkChange]int{}, 0
	for _, section := range impact.Sections {
		total += len(section.Links)
		for _, link := range section.Links {
			counts[link.Change]++
		}
	}
	var parts []string
	note := func(change baseline.LinkChange, words string) {
		if counts[change] > 0 {
			parts = append(parts, Number(counts[change])+" "+words)
		}
	}
	note(baseline.CodeChanged, "whose code changed")
	note(baseline.SectionChanged, "whose section changed")
	note(baseline.Added, "added")
	note(baseline.Removed, "removed")
	return fmt.Sprintf("%s touches %s to %s: %s.", subject, Count(total, "link"), Count(len(impact.Sections), "section"), strings.Join(parts, ", "))
}
