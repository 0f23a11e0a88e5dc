package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/refmap"
)

// impactEntry is a list entry, and the section that its anchor leads to.
type impactEntry struct {
	listEntry
	Document     string `json:"document"`
	Section      string `json:"section"`
	SectionTitle string `json:"sectionTitle"`
}

func newImpactEntry(reference *check.Reference, document *refmap.Referent, section *refmap.Section) impactEntry {
	return impactEntry{newListEntry(reference), document.Target.String(), section.Anchor, section.Title}
}

// ImpactJSON writes the references to documents, in the order in which Impact shows them.
func (p *Printer) ImpactJSON(documents []*refmap.Referent) {
	var entries []impactEntry
	for _, document := range documents {
		for _, section := range document.Sections {
			for _, reference := range slices.Concat(section.ByRelation()...) {
				entries = append(entries, newImpactEntry(reference, document, section))
			}
		}
	}
	p.JSONArray(entries)
}

// Impact writes the code that cites a target, by document, section and relation, and counts the untagged mentions of it.
func (p *Printer) Impact(impact *engine.Impact) {
	query := impact.Query
	references, files := map[*check.Reference]bool{}, map[string]bool{}
	for _, document := range impact.Documents {
		for _, reference := range document.References {
			references[reference], files[reference.Place.File] = true, true
		}
		p.Line(p.documentHeading(document)...)
		if len(document.Rivals) > 0 {
			p.Line(Yellow.In("  Its number is also claimed by " + p.abridgedPaths(document.Rivals) + ". These are the references that may mean this one."))
		}
		for _, section := range document.Sections {
			if len(section.References) > 0 {
				p.Line()
				p.impactOn(section)
			}
		}
		if query.Anchor == "" {
			p.uncited("Other sections that can be cited:", document)
		}
		p.Line()
	}
	if len(references) == 0 {
		p.Line(Text("Nothing cites " + query.Name + "."))
		if whole := query.Whole(); whole != nil {
			p.uncited("Sections of "+p.Path(whole.Path)+" that can be cited:", whole)
		}
	} else {
		p.Line(Text(fmt.Sprintf("%s to %s in %s.", Count(len(references), "reference"), query.Name, Count(len(files), "file"))))
	}
	if tally := impact.Mentions; tally.Mentions > 0 {
		p.Line(Text(Count(tally.Mentions, "untagged mention") + " in " + Count(tally.Files, "file") + "; ref-check mentions lists them."))
	}
}

func (p *Printer) uncited(title string, document *refmap.Referent) {
	sections := document.Uncited()
	if len(sections) > 0 {
		p.paragraph(Text("  " + title))
	}
	for _, section := range sections {
		p.Line(Text(strings.Repeat("  ", section.Depth+1)), Text("#"+section.Anchor), Dim.In(prefixed("  ", section.Title)))
	}
}

func (p *Printer) impactOn(section *refmap.Section) {
	heading := append([]Segment{Text("  ")}, sectionHeading(section)...)
	if section.Untested() {
		heading = append(heading, Yellow.In("  (no tests)"))
	}
	if section.Heading() != "" || section.Untested() {
		p.Line(heading...)
	}
	if trouble := troubleWith(section); trouble.Text != "" {
		p.Line(Text("    "), trouble)
	}
	groups := section.ByRelation()
	for _, related := range groups {
		indent := "      "
		switch relation := refmap.RelationOf(related[0]); {
		case relation != "":
			p.Line(Text("    "), Green.In(relation))
		case len(groups) > 1:
			p.Line(Text("    "), Dim.In("no relation"))
		default:
			indent = "    "
		}
		for _, reference := range related {
			p.Line(Text(indent), Cyan.In(p.Place(reference.Place)), Bold.In(prefixed("  ", Citer(reference))))
			if reference.Gloss != "" {
				p.Line(Text(indent+"  "), Dim.In(reference.Gloss))
			}
		}
	}
}
