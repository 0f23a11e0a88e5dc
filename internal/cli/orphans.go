package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/source"
)

func (a *app) orphansCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "orphans [PATH…]",
		Short: "Show the annotations that are attached to no code, and what each was meant for",
		Example: `  ref-check orphans src
  ref-check orphans --fail-on=warning   exit 1 if there are any`,
	}
	output, failOn := formatFlag(command, formatText, formatLine, formatJSON, formatSARIF), failOnFlag(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.scan(paths, check.Options{Only: finding.Orphaned}, func(scan *scanned) error {
			if err := a.writeOrphans(scan, *output); err != nil {
				return err
			}
			return gate(scan.Findings, *failOn)
		})
	}
	return command
}

func (a *app) writeOrphans(scan *scanned, output format) error {
	if output == formatLine || output == formatSARIF {
		return a.writeFindings(scan, output)
	}
	orphans := make([]report.Orphan, len(scan.Findings))
	var file *source.File
	for i, found := range scan.Findings {
		if file == nil || file.Path != found.File {
			var err error
			if file, err = scan.workspace.Read(found.File); err != nil {
				return err
			}
		}
		orphans[i] = report.NewOrphan(found, file)
	}
	if output == formatJSON {
		return report.JSONArray(a.Out, slices.Values(orphans))
	}
	return a.print(scan.workspace.Top, func(p *report.Printer) { p.Orphans(orphans) })
}
