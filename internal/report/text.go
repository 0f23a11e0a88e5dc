package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

var severityHeadings = []struct {
	severity rule.Severity
	advice   string
}{
	{rule.Broken, "these must be fixed"},
	{rule.Warning, "these need a look"},
	{rule.Hint, "consider these"},
}

// Check writes a result grouped by severity and then by rule, so that each cause and repair is given once.
func (p *Printer) Check(result *check.Result) {
	p.Line(Text(fmt.Sprintf("ref-check found %s in %s.", Count(result.Total(), "reference"), Count(result.FilesCiting, "file"))))
	bySeverity := GroupBy(pointers(result.Findings), func(f *check.Finding) rule.Severity { return f.Severity })
	for _, heading := range severityHeadings {
		for _, findings := range bySeverity {
			if findings[0].Severity == heading.severity {
				title := fmt.Sprintf("%s (%s)", strings.ToUpper(heading.severity.String()), Number(len(findings)))
				p.Line()
				p.Line(StyleOf(heading.severity).In(title), Text(", "+heading.advice+":"))
				p.rules(findings)
			}
		}
	}
	p.summary(result)
}

func (p *Printer) rules(findings []*check.Finding) {
	for _, ofRule := range GroupBy(findings, func(f *check.Finding) rule.ID { return f.Rule }) {
		known, _ := ofRule[0].Rule.Lookup()
		p.Line()
		p.Line(Text("  "), Bold.In(known.Title), Dim.In(" ("+string(known.ID)+")"))
		for _, alike := range GroupBy(ofRule, func(f *check.Finding) string { return f.Message }) {
			p.finding(alike[0], Text(alike[0].Message))
			if list := alike[0].AnchorList(); list != "" {
				p.Line(Dim.In("      " + list))
			}
			for _, repeat := range alike[1:] {
				p.finding(repeat, Dim.In("the same"))
			}
		}
		p.Line(Dim.In("    Repair: " + known.Help))
	}
}

func (p *Printer) finding(found *check.Finding, cause Part) {
	where := Where(found.Attachment, found.Construct)
	if where != "" {
		where += ": "
	}
	p.Line(Text("    "), Cyan.In(p.Place(found.Place)), Text("  "), Bold.In(where), cause)
}

func (p *Printer) summary(result *check.Result) {
	p.Line()
	p.Line(Bold.In("Summary:"))
	row := func(label string, count int, style Style) {
		if count == 0 {
			style = Plain
		}
		p.Line(Text("  "+label+": "), style.In(Number(count)))
	}
	row("Total references", result.Total(), Plain)
	row("Broken", result.Counts[rule.Broken], Red)
	row("Warnings", result.Counts[rule.Warning], Yellow)
	row("Hints", result.Counts[rule.Hint], Cyan)
	if result.Unchecked > 0 {
		row("Unchecked", result.Unchecked, Plain)
	}
	row("Clean", result.Counts[rule.Off], Green)
	others, broken := 0, 0
	for i := range result.Findings {
		if found := &result.Findings[i]; found.Target == "" {
			others++
			if found.Severity == rule.Broken {
				broken++
			}
		}
	}
	if others > 0 {
		p.Line(Text("  Findings that are not about a reference: "), Bold.In(Number(others)+" ("+Number(broken)+" broken)"))
	}
	if len(result.Skipped) > 0 {
		p.Line(Dim.In("  Skipped folders: " + p.abridgedPaths(result.Skipped)))
	}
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
func (p *Printer) Lines(findings []check.Finding) {
	for i := range findings {
		found := &findings[i]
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

// GroupBy splits items by key, keeping the order of the items and of each key's first use.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	indexes := map[K]int{}
	for _, item := range items {
		index, seen := indexes[key(item)]
		if !seen {
			index = len(groups)
			indexes[key(item)] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], item)
	}
	return groups
}

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}
