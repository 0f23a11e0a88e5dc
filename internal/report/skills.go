package report

import (
	"encoding/json/jsontext"
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/skills"
)

// SkillOutcome is a verdict, or the error that took its place.
type SkillOutcome struct {
	Verdict *skills.Verdict
	Err     error
}

// status returns the JSON layer's word and the prose layer's.
func (o SkillOutcome) status() (string, Segment) {
	switch {
	case o.Err != nil:
		return "error", Red.In("EXECUTION_ERROR")
	case len(o.Verdict.Violations) > 0:
		return "violations", Red.In("TEST_FAILED")
	}
	return "ok", Green.In("SUCCESS")
}

// SkillsJSON writes the layer for programs.
func (p *Printer) SkillsJSON(o SkillOutcome) {
	verdict, reason := o.Verdict, ""
	if o.Err != nil {
		verdict, reason = &skills.Verdict{}, abridgedReason(o.Err.Error())
	}
	status, _ := o.status()
	p.JSON(struct {
		Status     string             `json:"status"`
		Violations []skills.WireEntry `json:"violation_entries"`
		Warnings   []skills.WireEntry `json:"warning_entries"`
		Checked    skills.Checked     `json:"checked"`
		BundleCopy skills.BundleCopy  `json:"bundle_copy,omitempty"`
		Reason     string             `json:"reason,omitempty"`
	}{status, skills.Wire(verdict.Violations), skills.Wire(verdict.Warnings), verdict.Checked, verdict.BundleCopy, reason}, jsontext.WithIndent("  "))
}

// abridgedReason cuts out the middle of a long reason, since it starts with the problem and ends with the file.
func abridgedReason(reason string) string {
	const longest = 80
	if runes := []rune(reason); len(runes) > longest {
		return string(runes[:longest/2]) + "…" + string(runes[len(runes)-longest/2+1:])
	}
	return reason
}

// Skills writes the layer for people, and then that for programs in a fence. Its paths do not depend on the working directory.
func (p *Printer) Skills(o SkillOutcome) {
	_, status := o.status()
	p.Line(Text("Status: "), status)
	if o.Err != nil {
		p.block("The lint did not complete: " + o.Err.Error())
	} else {
		p.skillVerdict(o.Verdict)
	}
	p.block("```json")
	p.SkillsJSON(o)
	p.Line(Text("```"))
}

func (p *Printer) skillVerdict(verdict *skills.Verdict) {
	p.block(skillSummary(verdict))
	p.skillEntries(Red.In("Violations"), verdict.Violations)
	p.skillEntries(Yellow.In("Warnings"), verdict.Warnings)
	for _, root := range verdict.Roots {
		if root.Drift != "" {
			p.paragraph(Yellow.In("Warning"), Text(": "+root.DriftDetail()))
		}
	}
}

func byClass(entries []skills.Entry) [][]skills.Entry {
	return groupBy(entries, func(e skills.Entry) skills.Class { return e.Class })
}

func (p *Printer) skillEntries(heading Segment, entries []skills.Entry) {
	for _, group := range byClass(entries) {
		p.paragraph(heading, Text(fmt.Sprintf(" (%s):", group[0].Class)))
		for _, entry := range group {
			p.Line(Text(fmt.Sprintf("- [%s] ", entry.Class)), Cyan.In(fmt.Sprintf("%s:%d", entry.File, entry.Line)), Text(": "+entry.Message))
		}
	}
}

func skillSummary(v *skills.Verdict) string {
	var dirs, unnumbered []string
	for _, root := range v.Roots {
		dirs = append(dirs, root.Dir)
		if !root.Numbered {
			unnumbered = append(unnumbered, root.Dir)
		}
	}
	sentences := []string{
		fmt.Sprintf("Linted %s: %s, %s and %s.", strings.Join(dirs, ", "), Count(v.Checked.Files, "file"),
			Count(v.Checked.RefsExtracted, "reference"), Count(v.Checked.OutputLiterals, "output literal")),
		fmt.Sprintf("Found %s and %s.", classTally(v.Violations, "violation"), classTally(v.Warnings, "warning")),
		map[skills.BundleCopy]string{
			skills.BundleIdentical: "The bundle's copies are identical, so the findings apply to them too.",
			skills.BundleDrift:     "The bundle's copies have drifted.",
			skills.BundleSkipped:   "The bundle check was skipped.",
		}[v.BundleCopy],
	}
	if !v.HasBase {
		sentences = append(sentences, "Class (c) is not applicable without --base-commit.")
	}
	if len(unnumbered) > 0 {
		sentences = append(sentences, "Classes (c) and (e) are not applicable where phases are not numbered: "+strings.Join(unnumbered, ", ")+".")
	}
	return strings.Join(sentences, " ")
}

// classTally counts entries in all, and by class.
func classTally(entries []skills.Entry, noun string) string {
	var counts []string
	for _, group := range byClass(entries) {
		counts = append(counts, fmt.Sprintf("%s: %d", group[0].Class, len(group)))
	}
	return strings.TrimSuffix(Count(len(entries), noun)+" ("+strings.Join(counts, ", ")+")", " ()")
}
