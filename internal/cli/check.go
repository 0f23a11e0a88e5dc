package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/report"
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
  ref-check --format=sarif > out.sarif write a report for code scanning`,
		Args: cobra.ArbitraryArgs,
	}
	output, failOn := formatFlag(command, formatText, formatLine, formatJSON, formatSARIF), failOnFlag(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.scan(paths, check.Options{}, func(scan *scanned) error {
			if err := a.writeFindings(scan, *output); err != nil {
				return err
			}
			return gate(scan.Findings, *failOn)
		})
	}
	return command
}

func (a *app) writeFindings(scan *scanned, output format) error {
	switch output {
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(scan.Findings))
	case formatSARIF:
		return report.SARIF(a.Out, version(), scan.Findings, scan.Unreadable)
	case formatLine:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Lines(scan.Findings) })
	default:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Check(scan.Result) })
	}
}
