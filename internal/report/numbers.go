package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
)

// namedBranches is how many of a document's branches are named.
const namedBranches = 3

// CollisionsJSON writes each number that several documents claim.
func (p *Printer) CollisionsJSON(collisions *engine.Collisions) { p.JSONArray(collisions.List) }

// Collisions writes the numbers that several documents claim.
func (p *Printer) Collisions(collisions *engine.Collisions) {
	if count := len(collisions.List); collisions.Trunk == "" {
		p.Line(Text(fmt.Sprintf("%s claimed by several documents. Branches read: %s.", Count(count, "number"), Number(collisions.Branches))))
	} else {
		p.Line(Text(fmt.Sprintf("%s minted against %s, %s.", Count(collisions.Minted, "number"), collisions.Trunk, Count(count, "collision"))))
	}
	for _, collision := range collisions.List {
		p.paragraph(Red.In(collision.Name))
		for _, claimant := range collision.Claimants {
			branches := strings.Join(claimant.Branches[:min(len(claimant.Branches), namedBranches)], ", ")
			if more := len(claimant.Branches) - namedBranches; more > 0 {
				branches += fmt.Sprintf(" and %d more", more)
			}
			p.Line(Text("  "), Cyan.In(p.Path(claimant.Path)), Dim.In("  "+branches))
		}
	}
	if len(collisions.List) > 0 {
		p.paragraph(Dim.In("Repair: Give the later document the number that ref-check numbers next prints, then run ref-check --fix."))
	}
}
