package cli

import (
	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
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
		return a.withEngine(engine.Input{Paths: paths}, func(eng *engine.Engine) error {
			outcome, err := eng.Check(engine.CheckRequest{Options: engine.Bound(rule.Broken)})
			if err != nil {
				return err
			}
			a.writeList(outcome.References, *output)
			return a.conclude(outcome.Unreadable)
		})
	}
	return command
}

func (a *app) writeList(references []*check.Reference, output format) {
	if output == formatJSON {
		a.printer.ListJSON(references)
	} else {
		a.printer.List(references)
	}
}
