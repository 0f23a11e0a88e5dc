package numbers

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/report"
)

// named is how many of a document's branches are named.
const named = 3

// Print writes collisions for a person.
func Print(p *report.Printer, headline string, collisions []Collision) {
	p.Line(report.Text(headline))
	for _, collision := range collisions {
		p.Line()
		p.Line(report.Red.In(collision.Target))
		for _, claimant := range collision.Claimants {
			branches := strings.Join(claimant.Branches[:min(len(claimant.Branches), named)], ", ")
			if more := len(claimant.Branches) - named; more > 0 {
				branches += fmt.Sprintf(" and %d more", more)
			}
			p.Line(report.Text("  "), report.Cyan.In(p.Path(claimant.Path)), report.Dim.In("  "+branches))
		}
	}
	if len(collisions) > 0 {
		p.Line()
		p.Line(report.Dim.In("Repair: Give the later document the number that ref-check numbers next prints, then run ref-check --fix."))
	}
}
