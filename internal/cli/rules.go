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
	write := writerFlag(command, a.printer.Rules, formatJSON, a.printer.JSONArray[rule.Rule])
	command.Run = func(*cobra.Command, []string) { write(rule.All()) }
	return command
}
