package cli

import (
	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list [PATH…]",
		Short:   "List every reference, with its status and the code that it is attached to",
		Example: `  ref-check list --format=json | jq '.[] | select(.relation == "tests")'`,
	}
	output := formatFlag(command, formatText, formatJSON)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		options := check.Options{KeepReferences: true, Bind: check.BindAll, Floor: finding.Broken}
		return a.scan(paths, options, func(scan *scanned) error {
			if *output == formatJSON {
				return report.ListJSON(a.Out, scan.References)
			}
			return a.print(scan.workspace.Top, func(p *report.Printer) { p.List(scan.References) })
		})
	}
	return command
}
