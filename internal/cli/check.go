package cli

import (
	"github.com/spf13/cobra"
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
	output, failOn := formatFlag(command, checkFormats...), failOnFlag(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.scan(paths, optionsFor(*output), func(scan *scanned) error {
			if err := a.writeFindings(scan, *output); err != nil {
				return err
			}
			return gate(scan.Findings, *failOn)
		})
	}
	return command
}
