package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) impactCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "impact [TARGET]",
		Short: "Show the code that cites a document or a section",
		Long: `impact shows the constructs that cite TARGET, by section and relation. A section includes its subsections.
With no target, it gives a row for each document. It always reads the whole repository, and never exits 1.`,
		Example: `  ref-check impact LLP 42
  ref-check impact 'LLP 42#rotation'
  ref-check impact docs/design.md --format=json
  ref-check impact                     which sections are cited, and which have no tests`,
	}
	output := formatFlag(command, formatText, formatJSON)
	command.RunE = func(_ *cobra.Command, words []string) error {
		eng, err := a.open(engine.Input{})
		if err != nil {
			return err
		}
		defer eng.Close()
		if len(words) == 0 {
			return a.coverage(eng, *output)
		}
		return a.impact(eng, strings.Join(words, " "), *output)
	}
	return command
}

func (a *app) impact(eng *engine.Engine, target string, output format) error {
	impact, err := eng.Impact(target)
	if err != nil {
		return err
	}
	if output == formatJSON {
		return a.conclude(impact.Result, report.ImpactJSON(a.Out, impact.Documents))
	}
	return a.conclude(impact.Result, a.print(eng.Workspace.Top, func(p *report.Printer) { p.Impact(impact.Query, impact.Documents) }))
}

func (a *app) coverage(eng *engine.Engine, output format) error {
	coverage, err := eng.Coverage()
	if err != nil {
		return err
	}
	if output == formatJSON {
		return a.conclude(coverage.Result, report.CoverageJSON(a.Out, coverage.Documents))
	}
	return a.conclude(coverage.Result, a.print(eng.Workspace.Top, func(p *report.Printer) { p.Coverage(coverage.Documents) }))
}
