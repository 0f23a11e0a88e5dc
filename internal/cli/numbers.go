package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) numbersCommand() *cobra.Command {
	command := groupCommand("numbers", "Find the document numbers that are taken, on every branch", "numbers takes one of survey, check, next",
		a.numbersSurveyCommand(), a.numbersCheckCommand(), a.numbersNextCommand())
	command.Long = `Two branches can each give a new document the same number, and neither tree shows it. These commands
read every local and remote-tracking branch and the working tree. They never fetch: run git fetch --prune first.`
	return command
}

func (a *app) numbersSurveyCommand() *cobra.Command {
	command := &cobra.Command{Use: "survey", Short: "List the numbers that several documents claim", Args: cobra.NoArgs}
	write := writerFlag(command, a.printer.Collisions, formatJSON, a.printer.CollisionsJSON)
	command.RunE = func(*cobra.Command, []string) error {
		return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
			collisions, err := eng.Collisions()
			if err != nil {
				return err
			}
			write(collisions)
			return nil
		})
	}
	return command
}

func (a *app) numbersCheckCommand() *cobra.Command {
	command := &cobra.Command{Use: "check", Short: "Fail if this branch mints a number that another document claims", Args: cobra.NoArgs}
	write := writerFlag(command, a.printer.Collisions, formatJSON, a.printer.CollisionsJSON)
	command.Flags().String("base", "", "the `REV` that this branch will be merged into (default: origin's HEAD, else main or master)")
	command.RunE = func(*cobra.Command, []string) error {
		return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
			collisions, err := eng.MintedCollisions(given(command, "base"))
			if err != nil {
				return err
			}
			write(collisions)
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
