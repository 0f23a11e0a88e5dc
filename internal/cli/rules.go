package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
)

func (a *app) rulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, with their default severities and repairs",
		Args:  cobra.NoArgs,
	}
	output := formatFlag(command, formatText, formatJSON)
	command.RunE = func(*cobra.Command, []string) error {
		if *output == formatJSON {
			return report.JSONArray(a.Out, slices.Values(rule.All()))
		}
		return a.print(a.workDir, func(p *report.Printer) { p.Rules(rule.All()) })
	}
	return command
}
