package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/resolve"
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
		workspace, _, err := project.Open(context.Background(), a.workDir)
		if err != nil {
			return err
		}
		defer workspace.Close()
		dir, _ := workspace.Name(a.workDir)
		in, err := workspace.ProjectAt(dir)
		if err != nil {
			return err
		}
		// Any code may cite this project's documents, and the project itself may lie in a folder that is skipped.
		paths := []string{workspace.Top, workspace.Abs(in.Root)}
		if len(words) == 0 {
			return a.coverage(paths, in.Root, *output)
		}
		query, err := refmap.NewQuery(workspace, resolve.Citation{Project: in, Dir: dir}, strings.Join(words, " "))
		if err != nil {
			return err
		}
		return a.impact(paths, query, *output)
	}
	return command
}

func (a *app) impact(paths []string, query *refmap.Query, output format) error {
	options := check.Options{KeepReferences: true, Bind: query.Matches, Floor: finding.Broken}
	return a.scan(paths, options, func(scan *scanned) error {
		documents := refmap.Cited(scan.workspace.Library, refmap.Select(scan.References, query.Matches))
		switch {
		case len(documents) == 0 && query.Missing != nil:
			return query.Missing
		case output == formatJSON:
			return report.ImpactJSON(a.Out, documents)
		}
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Impact(query, documents) })
	})
}

func (a *app) coverage(paths []string, root string, output format) error {
	return a.scan(paths, check.Options{KeepReferences: true, Floor: finding.Broken}, func(scan *scanned) error {
		documents := refmap.Documents(scan.workspace.Library, scan.Result, root)
		if output == formatJSON {
			return report.CoverageJSON(a.Out, documents)
		}
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Coverage(documents) })
	})
}
