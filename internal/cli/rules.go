package cli

import (
	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/rule"
)

func (a *app) rulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, with their default severities and repairs",
		Args:  cobra.NoArgs,
	}
	output := formatFlag(command, formatText, formatJSON)
	command.Run = func(*cobra.Command, []string) {
		if *output == formatJSON {
			a.printer.JSONArray(rule.All())
		} else {
			a.printer.Rules(rule.All())
		}
	}
	return command
}
