package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rule"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ref-check [PATH…]",
		Short: "Check the links from code to design documents",
		Long: `ref-check finds every @ref annotation under the given paths (by default, this folder), binds it to
the code that it explains, and reports those that are broken or orphaned.

Exit status: 0 if nothing is broken, 1 if something is, 2 if the check could not be completed.`,
		Example: `  ref-check                            check everything under this folder
  ref-check src/auth.go docs           check some paths
  ref-check --fail-on=warning          also fail on orphans and retired documents
  ref-check --base origin/main         report only what this branch introduces
  ref-check --staged --base HEAD       report only what the next commit breaks
  ref-check --fix                      review repairs one at a time
  ref-check --format=sarif > out.sarif write a report for code scanning`,
		Args: cobra.ArbitraryArgs,
	}
	output, failOn, flags := formatFlag(command, checkFormats...), failOnFlag(command), command.Flags()
	staged := flags.Bool("staged", false, "check what is staged for the next commit, in place of the working tree")
	flags.String("base", "", "report only what the working tree introduces against its merge base with `REV`")
	all := flags.Bool("all", false, "show every warning and hint, in place of a few examples of each")
	repair, asPatch := fixFlags(command)
	command.MarkFlagsMutuallyExclusive("staged", "fix")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		run := checkRun{app: a, input: engine.Input{Paths: paths, Staged: *staged}, base: given(command, "base"), output: *output, failOn: *failOn}
		run.all, run.repairing = *all, *repair
		switch {
		case *asPatch && !*repair:
			return errDiffAlone
		case *asPatch:
			return run.withRepairs(run.patch)
		case *repair:
			return run.withRepairs(run.repair)
		}
		return run.report()
	}
	return command
}

// checkRun is what the root command was asked for.
type checkRun struct {
	*app
	input  engine.Input
	output format
	failOn rule.Severity
	// all and repairing are set by --all and --fix.
	all, repairing bool
	// base is nil without --base.
	base *string
}

// report names failures, of some step before the check, with what it could not read itself.
func (r checkRun) report(failures ...error) error {
	return r.withEngine(r.input, func(eng *engine.Engine) error {
		outcome, err := eng.Check(engine.CheckRequest{Options: optionsFor(r.output), Base: r.base})
		if err != nil {
			return err
		}
		r.warnOfBase(outcome.Base)
		outcome.Unreadable = append(outcome.Unreadable, failures...)
		return r.conclude(outcome.Unreadable, cmp.Or(r.write(eng, outcome), gate(outcome.Findings, r.failOn)))
	})
}

func (a *app) warnOfBase(base *engine.Base) {
	if base != nil && base.BadConfig != nil {
		a.warn(fmt.Sprintf("every finding is reported, since the base, %s, cannot be checked: %v", base.Commit.Short(), base.BadConfig))
	}
}
