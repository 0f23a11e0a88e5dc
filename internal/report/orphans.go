package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/rule"
)

// Orphans writes orphans grouped by file and by the construct around them. Those that once had a construct come first, apart.
func (p *Printer) Orphans(orphans []*engine.Orphan) {
	if len(orphans) == 0 {
		p.Line(Text("No orphans."))
		return
	}
	var hadConstruct, others []*engine.Orphan
	counts := map[rule.ID]int{}
	for _, orphan := range orphans {
		counts[orphan.Rule]++
		if orphan.Former != nil {
			hadConstruct = append(hadConstruct, orphan)
		} else {
			others = append(others, orphan)
		}
	}
	if len(hadConstruct) > 0 {
		p.Line(Yellow.In(fmt.Sprintf("LOST THEIR CODE (%s):", Number(len(hadConstruct)))))
		p.Line()
		p.orphansByFile(hadConstruct)
	}
	if len(hadConstruct) > 0 && len(others) > 0 {
		p.Line(Yellow.In(fmt.Sprintf("WRITTEN WITHOUT CODE (%s):", Number(len(others)))))
		p.Line()
	}
	p.orphansByFile(others)
	var parts []string
	for _, id := range []rule.ID{rule.Displaced, rule.Rebound} {
		if counts[id] > 0 {
			parts = append(parts, Count(counts[id], string(id)+" annotation"))
		}
	}
	if counts[rule.Orphaned] > 0 {
		parts = append(parts, Count(counts[rule.Orphaned], "orphan"))
	}
	p.Line(Text(strings.Join(parts, ", ") + " in " + Count(len(groupBy(orphans, fileOf)), "file") + "."))
	if counts[rule.Displaced] > 0 {
		p.Line(Text("Add --fix to review repairs."))
	}
}

func (p *Printer) orphansByFile(orphans []*engine.Orphan) {
	for _, inFile := range groupBy(orphans, fileOf) {
		p.Line(Bold.In(p.Path(inFile[0].File)))
		for _, inScope := range groupBy(inFile, scopeOf) {
			p.Line(Text("  " + scopeOf(inScope[0])))
			for _, orphan := range inScope {
				p.orphan(orphan)
			}
		}
	}
}

func fileOf(orphan *engine.Orphan) string { return orphan.File }

func causeOf(orphan *engine.Orphan) string {
	switch orphan.Rule {
	case rule.Displaced:
		return "displaced: new code was put between it and its construct"
	case rule.Rebound:
		return "rebound: its construct was deleted"
	}
	return orphan.Cause.Explain()
}

func scopeOf(orphan *engine.Orphan) string {
	if orphan.Construct == nil {
		return "at the top level"
	}
	if orphan.Attachment == attach.ToConstruct {
		return "on " + orphan.Construct.String()
	}
	return "in " + orphan.Construct.String()
}

func (p *Printer) orphan(orphan *engine.Orphan) {
	p.Line(Text("    "), Cyan.In(p.Place(orphan.Place)), Text("  "+orphan.Cited()+": "), Yellow.In(causeOf(orphan)))
	for i, text := range orphan.Source.Lines {
		number, mark, style := orphan.Source.Line+i, " ", Dim
		if number >= orphan.Line && number <= orphan.EndLine {
			mark, style = ">", Plain
		}
		p.Line(style.In(strings.TrimRight(fmt.Sprintf("    %s %5d | %s", mark, number, text), " ")))
	}
	if orphan.Former != nil {
		p.Line(Text("      was on "), Bold.In(orphan.Former.String()), Text(" until a change "+lineage.When(orphan.Commit)))
	}
	switch intended := orphan.Intended; {
	case orphan.Rule == rule.Displaced:
		p.Line(Text("      meant for "), Bold.In(intended.String()), Text(fmt.Sprintf(", on line %d", intended.Line)))
	case intended != nil && (orphan.Former == nil || orphan.Former.Name == intended.Name):
		p.Line(Text("      probably meant for "), Bold.In(intended.String()), Text(fmt.Sprintf(", on line %d", intended.Line)))
	}
	p.Line()
}
