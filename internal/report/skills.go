package report

import (
	"encoding/json/jsontext"
	"fmt"
	"io"
	"strings"

	"github.com/refcheck/ref-check/internal/skills"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// SkillOutcome is a verdict, or the error that took its place.
type SkillOutcome struct {
	Verdict *skills.Verdict
	Err     error
}

// status returns the JSON layer's word and the prose layer's.
func (o SkillOutcome) status() (string, Part) {
	switch {
	case o.Err != nil:
		return "error", Red.In("EXECUTION_ERROR")
	case len(o.Verdict.Violations) > 0:
		return "violations", Red.In("TEST_FAILED")
	}
	return "ok", Green.In("SUCCESS")
}

// WriteJSON writes the layer for programs.
func (o SkillOutcome) WriteJSON(out io.Writer) error {
	verdict, reason := o.Verdict, ""
	if o.Err != nil {
		verdict, reason = &skills.Verdict{}, abridgedReason(o.Err.Error())
	}
	status, _ := o.status()
	return inert.WriteJSON(out, struct {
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

// WriteProse writes the layer for people. Its paths do not depend on the working directory.
func (o SkillOutcome) WriteProse(p *Printer) {
	_, status := o.status()
	p.Line(Text("Status: "), status)
	p.Line()
	if o.Err != nil {
		p.Line(Text("The lint did not complete: " + o.Err.Error()))
		return
	}
	p.Line(Text(skillSummary(o.Verdict)))
	writeSkillEntries(p, Red.In("Violations"), o.Verdict.Violations)
	writeSkillEntries(p, Yellow.In("Warnings"), o.Verdict.Warnings)
	for _, root := range o.Verdict.Roots {
		if root.Drift != "" {
			p.Line()
			p.Line(Yellow.In("Warning"), Text(": "+root.DriftDetail()))
		}
	}
}

func byClass(entries []skills.Entry) [][]skills.Entry {
	return GroupBy(entries, func(e skills.Entry) skills.Class { return e.Class })
}

func writeSkillEntries(p *Printer, heading Part, entries []skills.Entry) {
	for _, group := range byClass(entries) {
		p.Line()
		p.Line(heading, Text(fmt.Sprintf(" (%s):", group[0].Class)))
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
