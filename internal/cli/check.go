package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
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
	c := &checkRun{reporter: a.newReporter(command, formatText, formatLine, formatJSON, formatSARIF, formatHTML, formatGitHub, formatGitLab)}
	flags := command.Flags()
	flags.BoolVar(&c.input.Staged, "staged", false, "check what is staged for the next commit, in place of the working tree")
	flags.String("base", "", "report only what the working tree introduces against its merge base with `REV`")
	flags.BoolVar(&c.all, "all", false, "show every warning and hint, in place of a few examples of each")
	command.MarkFlagsMutuallyExclusive("staged", "fix")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		c.base = given(command, "base")
		return c.run(paths, c.repairs, c.report)
	}
	return command
}

// checkRun is what the root command was asked for.
type checkRun struct {
	*reporter
	all bool
	// base is nil without --base.
	base *string
}

func (c *checkRun) repairs(eng *engine.Engine) (*engine.Repairs, error) { return eng.Repairs(c.base) }

func (c *checkRun) report(eng *engine.Engine) error {
	request := engine.CheckRequest{Base: c.base}
	if *c.output == formatHTML {
		request.Options = engine.Bound(rule.Hint)
	}
	outcome, err := eng.Check(request)
	if err != nil {
		return err
	}
	c.warnOfBase(outcome.Base)
	outcome.Unreadable = append(outcome.Unreadable, c.failures...)
	if *c.output == formatText {
		c.writeText(eng, outcome)
	} else {
		err = c.writeFindings(eng, outcome, *c.output)
	}
	return c.gate(outcome.Result, err)
}

// writeText folds the report to a screen, unless all was asked for.
func (c *checkRun) writeText(eng *engine.Engine, outcome *engine.Outcome) {
	outcome.Findings = check.Advised(outcome.Findings)
	text := report.TextReport{Outcome: outcome, OffersFix: !c.fix && eng.CanRepair(outcome), Introduction: eng.Introduce(outcome)}
	if !c.all {
		text.FailOn = *c.failOn
	}
	c.printer.Check(text)
}

func (a *app) warnOfBase(base *engine.Base) {
	if base != nil && base.BadConfig != nil {
		a.warn(fmt.Sprintf("every finding is reported, since the base, %s, cannot be checked: %v", base.Commit.Short(), base.BadConfig))
	}
}
