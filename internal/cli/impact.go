package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
)

func (a *app) impactCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "impact [TARGET]",
		Short: "Show the code that cites a document or a section",
		Long: `impact shows the constructs that cite TARGET, by section and relation. A section includes its subsections.
With no target, it gives a row for each document. With --base, it shows the links that a change touches,
under the text of their sections. It always reads the whole repository, and never exits 1.`,
		Example: `  ref-check impact LLP 42
  ref-check impact 'LLP 42#rotation'
  ref-check impact docs/design.md --format=json
  ref-check impact                     which sections are cited, and which have no tests
  ref-check impact --base origin/main --format=markdown    what this branch means for the design`,
	}
	output := formatFlag(command, formatText, formatJSON, formatMarkdown)
	command.Flags().String("base", "", "show the links that the working tree changes against its merge base with `REV`")
	full := command.Flags().Bool("full", false, "with --base: quote whole sections, and put no limit on the length of Markdown")
	command.RunE = func(_ *cobra.Command, words []string) error {
		base := given(command, "base")
		if base == nil && (*full || *output == formatMarkdown) {
			return errors.New("--full and --format=markdown go with --base")
		}
		return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
			if base != nil {
				return a.changeImpact(eng, engine.ChangeRequest{Base: *base, Target: strings.Join(words, " "), Full: *full}, *output)
			}
			if len(words) == 0 {
				return a.coverage(eng, *output)
			}
			return a.impact(eng, strings.Join(words, " "), *output)
		})
	}
	return command
}

func (a *app) impact(eng *engine.Engine, target string, output format) error {
	impact, err := eng.Impact(target)
	if err != nil {
		return err
	}
	if output == formatJSON {
		a.printer.ImpactJSON(impact.Documents)
		return a.conclude(impact.Unreadable)
	}
	if err := eng.AddMentions(impact); err != nil {
		return err
	}
	a.printer.Impact(impact)
	return a.conclude(impact.Unreadable)
}

func (a *app) coverage(eng *engine.Engine, output format) error {
	coverage, err := eng.Coverage()
	if err == nil {
		err = eng.AddMentions(coverage)
	}
	if err != nil {
		return err
	}
	if output == formatJSON {
		a.printer.CoverageJSON(coverage.Documents)
	} else {
		a.printer.Coverage(coverage.Documents)
	}
	return a.conclude(coverage.Unreadable)
}

func (a *app) changeImpact(eng *engine.Engine, request engine.ChangeRequest, output format) error {
	impact, err := eng.ChangeImpact(request)
	if err != nil {
		return err
	}
	switch output {
	case formatJSON:
		a.printer.ChangeImpactJSON(impact)
	case formatMarkdown:
		a.printer.ChangeImpactMarkdown(impact)
	default:
		a.printer.ChangeImpact(impact)
	}
	return a.conclude(impact.Unreadable)
}
