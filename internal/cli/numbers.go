package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) numbersCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "numbers",
		Short: "Find the document numbers that are taken, on every branch",
		Long: `Two branches can each give a new document the same number, and neither tree shows it. These commands
read every local and remote-tracking branch and the working tree. They never fetch: run git fetch --prune first.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("numbers takes one of survey, check, next") },
	}
	command.AddCommand(a.numbersSurveyCommand(), a.numbersCheckCommand(), a.numbersNextCommand())
	return command
}

func (a *app) numbersSurveyCommand() *cobra.Command {
	command := &cobra.Command{Use: "survey", Short: "List the numbers that several documents claim", Args: cobra.NoArgs}
	output := formatFlag(command, formatText, formatJSON)
	command.RunE = func(*cobra.Command, []string) error {
		return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
			collisions, err := eng.Collisions()
			if err != nil {
				return err
			}
			a.writeCollisions(collisions, *output)
			return nil
		})
	}
	return command
}

func (a *app) numbersCheckCommand() *cobra.Command {
	command := &cobra.Command{Use: "check", Short: "Fail if this branch mints a number that another document claims", Args: cobra.NoArgs}
	output := formatFlag(command, formatText, formatJSON)
	command.Flags().String("base", "", "the `REV` that this branch will be merged into (default: origin's HEAD, else main or master)")
	command.RunE = func(*cobra.Command, []string) error {
		return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
			collisions, err := eng.MintedCollisions(given(command, "base"))
			if err != nil {
				return err
			}
			a.writeCollisions(collisions, *output)
			if len(collisions.List) > 0 {
				return exitFindings
			}
			return nil
		})
	}
	return command
}

func (a *app) numbersNextCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "next [SERIES]",
		Short: "Print the number that a new document should take",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
				number, err := eng.NextNumber(strings.Join(args, ""))
				if err != nil {
					return err
				}
				a.printer.Line(report.Text(number))
				return nil
			})
		},
	}
}

func (a *app) writeCollisions(collisions *engine.Collisions, output format) {
	if output == formatJSON {
		a.printer.JSONArray(collisions.List)
	} else {
		a.printer.Collisions(collisions)
	}
}
