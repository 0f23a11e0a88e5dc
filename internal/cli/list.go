package cli

import (
	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list [PATH…]",
		Short:   "List every reference, with its status and the code that it is attached to",
		Example: `  ref-check list --format=json | jq '.[] | select(.relation == "tests")'`,
	}
	output := formatFlag(command, formatText, formatJSON)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		eng, err := a.open(engine.Input{Paths: paths})
		if err != nil {
			return err
		}
		defer eng.Close()
		outcome, err := eng.Check(engine.CheckRequest{Options: engine.Bound(rule.Broken)})
		if err != nil {
			return err
		}
		if *output == formatJSON {
			return a.conclude(outcome.Result, report.ListJSON(a.Out, outcome.References))
		}
		return a.conclude(outcome.Result, a.print(eng.Workspace.Top, func(p *report.Printer) { p.List(outcome.References) }))
	}
	return command
}
