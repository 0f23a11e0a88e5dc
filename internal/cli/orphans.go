package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) orphansCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "orphans [PATH…]",
		Short: "Show the annotations that are attached to no code, and what each was meant for",
		Example: `  ref-check orphans src
  ref-check orphans --fail-on=warning   exit 1 if there are any`,
	}
	output, failOn := formatFlag(command, formatText, formatLine, formatJSON, formatSARIF, formatGitHub, formatGitLab), failOnFlag(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		eng, err := a.open(engine.Input{Paths: paths})
		if err != nil {
			return err
		}
		defer eng.Close()
		orphans, err := eng.Orphans()
		if err != nil {
			return err
		}
		return a.conclude(orphans.Result, cmp.Or(a.writeOrphans(eng, orphans, *output), gate(orphans.Findings, *failOn)))
	}
	return command
}

func (a *app) writeOrphans(eng *engine.Engine, orphans *engine.Orphans, output format) error {
	switch output {
	case formatText:
		return a.print(eng.Workspace.Top, func(p *report.Printer) { p.Orphans(orphans.List) })
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(orphans.List))
	default:
		return a.writeFindings(eng, orphans.Outcome, output)
	}
}
