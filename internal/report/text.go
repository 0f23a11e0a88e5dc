package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/cite/introduction"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rule"
)

var severityAdvice = [...]string{rule.Broken: "these must be fixed", rule.Warning: "these need a look", rule.Hint: "consider these"}

// TextReport is a check, as a person is to see it.
type TextReport struct {
	*engine.Outcome
	// FailOn is the lowest severity that is always shown in full. Left at Off, nothing is folded.
	FailOn rule.Severity
	// OffersFix mentions --fix.
	OffersFix bool
	// Introduction, if not nil, ends the report of a project with no references.
	Introduction *introduction.Introduction
}

// Check writes findings grouped by severity and then by rule, so that each cause and repair is given once.
func (p *Printer) Check(text TextReport) {
	head := [][]Segment{{Text(fmt.Sprintf("ref-check found %s in %s.", Count(text.Total(), "reference"), Count(text.FilesCiting, "file")))}}
	if text.Base != nil {
		head = slices.Insert(head, 0, []Segment{Dim.In(Scope(text.Base))})
	}
	foot := p.summary(text.Result)
	if text.OffersFix {
		foot = append(foot, []Segment{Text("Add --fix to review repairs.")})
	}
	if text.Introduction != nil {
		foot = append(foot, p.introduction(text.Introduction)...)
	}
	runs := runsOf(text.Findings)
	hidden := fold(runs, text.FailOn, len(head)+len(foot))
	if hidden > 0 {
		foot = append(foot, []Segment{Text("Add --all to see the " + Count(hidden, "finding") + " left out.")})
	}
	for _, line := range head {
		p.Line(line...)
	}
	counts := CountBySeverity(text.Findings)
	for i, run := range runs {
		if severity := run.severity(); i == 0 || runs[i-1].severity() != severity {
			title := fmt.Sprintf("%s (%s)", strings.ToUpper(severity.String()), Number(counts[severity]))
			p.paragraph(StyleOf(severity).In(title), Text(", "+severityAdvice[severity]+":"))
		}
		p.run(run, hidden == 0 || run.severity() >= text.FailOn)
	}
	for _, line := range foot {
		p.Line(line...)
	}
}

func (p *Printer) run(run *ruleRun, listsAnchors bool) {
	known, _ := run.findings[0].Rule.Lookup()
	title := []Segment{Text("  "), Bold.In(known.Title), Dim.In(" (" + string(known.ID) + ")")}
	if run.shown < len(run.findings) {
		title = append(title, Text(fmt.Sprintf(": %s in all, such as", Number(len(run.findings)))))
	}
	p.paragraph(title...)
	for _, alike := range groupBy(run.findings[:run.shown], func(f *check.Finding) string { return f.Message }) {
		p.finding(alike[0], Text(alike[0].Message))
		if list := alike[0].AnchorList(); list != "" && listsAnchors {
			p.Line(Dim.In("      " + list))
		}
		for _, repeat := range alike[1:] {
			p.finding(repeat, Dim.In("the same"))
		}
	}
	p.Line(Dim.In("    Repair: " + known.Help))
}

func (p *Printer) finding(found *check.Finding, cause Segment) {
	where := Where(found.Attachment, found.Construct)
	if where != "" {
		where += ": "
	}
	p.Line(Text("    "), Cyan.In(p.Place(found.Place)), Text("  "), Bold.In(where), cause)
}

// summary counts findings and then references. The rows of each add up to the line above them.
func (p *Printer) summary(result *check.Result) [][]Segment {
	row := func(label string, count int, style TextStyle) []Segment {
		if count == 0 {
			style = Plain
		}
		return []Segment{Text("  " + label + ": "), style.In(Number(count))}
	}
	counts, clean := CountBySeverity(result.Findings), result.Counts[rule.Off]
	lines := [][]Segment{
		nil,
		{Bold.In("Summary: " + Count(len(result.Findings), "finding"))},
		row("Broken", counts[rule.Broken], Red),
		row("Warnings", counts[rule.Warning], Yellow),
		row("Hints", counts[rule.Hint], Cyan),
		{Bold.In("Total references: " + Number(result.Total()))},
		row("With findings", result.Total()-clean-result.Unchecked, Plain),
	}
	if result.Unchecked > 0 {
		lines = append(lines, row("Unchecked", result.Unchecked, Plain))
	}
	lines = append(lines, row("Clean", clean, Green))
	if len(result.Skipped) > 0 {
		lines = append(lines, []Segment{Dim.In("Skipped folders: " + p.abridgedPaths(result.Skipped))})
	}
	return lines
}

func (p *Printer) abridgedPaths(names []string) string {
	const limit = 8
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, p.Path(name))
	}
	if len(names) > limit {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-limit))
	}
	return strings.Join(shown, ", ")
}

// Lines writes one line for each finding and nothing else, for editors.
func (p *Printer) Lines(findings []*check.Finding) {
	for _, found := range findings {
		p.Line(Text(p.Place(found.Place) + ": " + found.Severity.String() + ": " + found.FullMessage() + " (" + string(found.Rule) + ")"))
	}
}

// Rules writes the rule table.
func (p *Printer) Rules(rules []rule.Rule) {
	for _, known := range rules {
		p.Line(Bold.In(fmt.Sprintf("%-23s", known.ID)), StyleOf(known.Severity).In(fmt.Sprintf("%-9s", known.Severity)), Text(known.Title+"."))
		p.Line(Dim.In(fmt.Sprintf("%32s%s", "", known.Help)))
	}
}
