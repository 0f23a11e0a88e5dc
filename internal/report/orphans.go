package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
)

// Orphans writes orphans grouped by file and by the construct around them.
func (p *Printer) Orphans(orphans []engine.Orphan) {
	byFile := GroupBy(pointers(orphans), func(o *engine.Orphan) string { return o.File })
	for _, inFile := range byFile {
		p.Line(Bold.In(p.Path(inFile[0].File)))
		for _, inScope := range GroupBy(inFile, scopeOf) {
			p.Line(Text("  " + scopeOf(inScope[0])))
			for _, orphan := range inScope {
				p.orphan(orphan)
			}
		}
	}
	if len(orphans) == 0 {
		p.Line(Text("No orphans."))
	} else {
		p.Line(Text(Count(len(orphans), "orphan") + " in " + Count(len(byFile), "file") + "."))
	}
}

func scopeOf(orphan *engine.Orphan) string {
	if orphan.Construct == nil {
		return "at the top level"
	}
	return "in " + orphan.Construct.String()
}

func (p *Printer) orphan(orphan *engine.Orphan) {
	p.Line(Text("    "), Cyan.In(p.Place(orphan.Place)), Text("  "+orphan.Cited()+": "), Yellow.In(orphan.Cause.Explain()))
	for i, text := range orphan.Source.Lines {
		number, mark, style := orphan.Source.Line+i, " ", Dim
		if number >= orphan.Line && number <= orphan.EndLine {
			mark, style = ">", Plain
		}
		p.Line(style.In(strings.TrimRight(fmt.Sprintf("    %s %5d | %s", mark, number, text), " ")))
	}
	if orphan.Intended != nil {
		p.Line(Text("      probably meant for "), Bold.In(orphan.Intended.String()), Text(fmt.Sprintf(", on line %d", orphan.Intended.Line)))
	}
	p.Line()
}
