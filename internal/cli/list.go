package cli

import (
	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rule"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list [PATH…]",
		Short:   "List every reference, with its status and the code that it is attached to",
		Example: `  ref-check list --format=json | jq '.[] | select(.relation == "tests")'`,
	}
	write := writerFlag(command, a.printer.List, formatJSON, a.printer.ListJSON)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.withEngine(engine.Input{Paths: paths}, func(eng *engine.Engine) error {
			outcome, err := eng.Check(engine.CheckRequest{Options: engine.Bound(rule.Broken)})
			if err != nil {
				return err
			}
			write(outcome.References)
			return a.conclude(outcome.Unreadable)
		})
	}
	return command
}
