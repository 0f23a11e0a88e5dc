package report

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

const (
	// screenLines is the length that a report keeps to if nothing in it fails the run.
	screenLines = 40
	// mostExamples is how many findings stand for a run that is folded.
	mostExamples = 5
)

// ruleRun is the findings of one rule at one severity.
type ruleRun struct {
	findings []*check.Finding
	// shown is how many of them are written.
	shown int
}

func (r *ruleRun) severity() rule.Severity { return r.findings[0].Severity }

// runsOf returns the runs of some findings, the most severe first, with all shown.
func runsOf(findings []*check.Finding) (runs []*ruleRun) {
	type kind struct {
		rule     rule.ID
		severity rule.Severity
	}
	for _, group := range groupBy(findings, func(f *check.Finding) kind { return kind{f.Rule, f.Severity} }) {
		runs = append(runs, &ruleRun{findings: group, shown: len(group)})
	}
	slices.SortStableFunc(runs, func(a, b *ruleRun) int { return cmp.Compare(b.severity(), a.severity()) })
	return runs
}

// fold shares a screen among the runs that do not fail, if they overflow it. Taken is the number of lines
// that are not theirs. Each keeps an example, whatever the room. It returns how many findings are left out.
func fold(runs []*ruleRun, failOn rule.Severity, taken int) (hidden int) {
	const linesAroundRun, linesAroundSeverity = 3, 2
	var passing []*ruleRun
	room, wanted := screenLines-taken, 0
	for i, run := range runs {
		if run.severity() >= failOn {
			continue
		}
		passing = append(passing, run)
		room -= linesAroundRun
		if i == 0 || runs[i-1].severity() != run.severity() {
			room -= linesAroundSeverity
		}
		for _, found := range run.findings {
			wanted++
			if found.Rule == rule.MissingAnchor {
				wanted++
			}
		}
	}
	if wanted <= room {
		return 0
	}
	room-- // for the line that says so
	for _, run := range passing {
		run.shown = 1
		room--
	}
	for range mostExamples - 1 {
		for _, run := range passing {
			if room > 0 && run.shown < len(run.findings) {
				run.shown++
				room--
			}
		}
	}
	for _, run := range passing {
		hidden += len(run.findings) - run.shown
	}
	return hidden
}
