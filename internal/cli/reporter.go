package cli

import (
	"bufio"
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
)

// reporter is what the commands that report and repair findings share: the root command, and orphans.
type reporter struct {
	*app
	input     engine.Input
	output    *format
	failOn    *rule.Severity
	fix, diff bool
	// failures are the files that a review could not read or write. The report after it names them.
	failures []error
}

// newReporter adds the flags that such a command has.
func (a *app) newReporter(command *cobra.Command, formats ...format) *reporter {
	r := &reporter{app: a, output: formatFlag(command, formats...)}
	r.failOn = choiceFlag(command, "fail-on", "the lowest severity that gives exit status 1", rule.Broken, rule.Warning, rule.Hint)
	command.Flags().BoolVar(&r.fix, "fix", false, "propose repairs, and ask before making each")
	command.Flags().BoolVar(&r.diff, "diff", false, "with --fix: write nothing, and print the confident repairs as a patch for git apply")
	command.MarkFlagsMutuallyExclusive("diff", "format")
	return r
}

// run prints a patch, or else a report. After a review that is a fresh one, which gives the exit status.
func (r *reporter) run(paths []string, findRepairs func(*engine.Engine) (*engine.Repairs, error), writeReport func(*engine.Engine) error) error {
	if r.diff && !r.fix {
		return errors.New("--diff goes with --fix")
	}
	r.input.Paths = paths
	if r.fix {
		err := r.withEngine(r.input, func(eng *engine.Engine) error {
			repairs, err := findRepairs(eng)
			switch {
			case err != nil:
				return err
			case r.diff:
				return r.patch(eng, repairs)
			}
			return r.review(eng.Workspace.Top, repairs.Fixer)
		})
		if err != nil || r.diff {
			return err
		}
	}
	return r.withEngine(r.input, writeReport)
}

// gate concludes a command whose findings give its exit status. Err is a failure to write them.
func (r *reporter) gate(result *check.Result, err error) error {
	if err == nil && check.AnyAtLeast(result.Findings, *r.failOn) {
		err = exitFindings
	}
	return cmp.Or(r.conclude(result.Unreadable), err)
}

// review asks about each repair. Formats for programs keep standard output to themselves.
func (r *reporter) review(top string, fixer *fix.Fixer) error {
	defer r.warnOfProtected(fixer)
	out := r.Err
	if *r.output == formatText {
		out = r.Out
	}
	questions := &dialogue{printer: report.NewPrinter(out, top, r.workDir), answers: bufio.NewReader(r.In)}
	for review := range fixer.Reviews {
		err := questions.review(review)
		if errors.Is(err, errQuit) {
			break
		}
		if err != nil {
			return err
		}
	}
	questions.say("Made " + report.Count(questions.changes, "change") + ".")
	questions.printer.Line()
	r.failures = slices.Concat(questions.failures, fixer.Failures)
	return questions.printer.Flush()
}

// patch prints the confident repairs.
func (r *reporter) patch(eng *engine.Engine, repairs *engine.Repairs) error {
	r.warnOfBase(repairs.Base)
	changes, left := repairs.Fixer.ConfidentRepairs()
	patch, failures := edit.Patch(changes, eng.PatchName)
	r.printer.Patch(patch)
	if left > 0 {
		r.warn("no confident repair for " + report.Count(left, "finding") + "; --fix without --diff offers the choices")
	}
	r.warnOfProtected(repairs.Fixer)
	repairs.Unreadable = slices.Concat(repairs.Unreadable, failures, repairs.Fixer.Failures)
	return r.gate(repairs.Result, nil)
}

func (a *app) warnOfProtected(fixer *fix.Fixer) {
	if fixer.Protected > 0 {
		a.warn("left " + report.Count(fixer.Protected, "finding") + " in numbered documents and generated files, which --fix never edits")
	}
}
