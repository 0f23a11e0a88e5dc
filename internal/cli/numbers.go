package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/discover"
	"github.com/refcheck/ref-check/internal/numbers"
	"github.com/refcheck/ref-check/internal/project"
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
		return a.withSurveys(func(workspace *project.Workspace, surveys []*numbers.Survey) error {
			var all []numbers.Collision
			for _, survey := range surveys {
				collisions, err := survey.Collisions()
				if err != nil {
					return err
				}
				all = append(all, collisions...)
			}
			headline := fmt.Sprintf("%s claimed by several documents. Branches read: %s.", report.Count(len(all), "number"), report.Number(surveys[0].Branches()))
			return a.writeCollisions(workspace, *output, headline, all)
		})
	}
	return command
}

func (a *app) numbersCheckCommand() *cobra.Command {
	command := &cobra.Command{Use: "check", Short: "Fail if this branch mints a number that another document claims", Args: cobra.NoArgs}
	output := formatFlag(command, formatText, formatJSON)
	trunk := command.Flags().String("base", "", "the `REV` that this branch will be merged into (default: origin's HEAD, else main or master)")
	command.RunE = func(*cobra.Command, []string) error {
		return a.withSurveys(func(workspace *project.Workspace, surveys []*numbers.Survey) (err error) {
			if !command.Flags().Changed("base") {
				if *trunk, err = surveys[0].Trunk(); err != nil {
					return err
				}
			}
			base, err := workspace.Git.ForkPoint(*trunk)
			if err != nil {
				return err
			}
			total, all := 0, []numbers.Collision(nil)
			for _, survey := range surveys {
				minted, collisions, err := survey.MintedCollisions(*trunk, base)
				if err != nil {
					return err
				}
				total, all = total+minted, append(all, collisions...)
			}
			headline := fmt.Sprintf("%s minted against %s, %s.", report.Count(total, "number"), *trunk, report.Count(len(all), "collision"))
			if err := a.writeCollisions(workspace, *output, headline, all); err != nil || len(all) == 0 {
				return err
			}
			return exitStatus(exitFindings)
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
			return a.withCensus(func(workspace *project.Workspace, dir string, census *numbers.Census) error {
				in, err := workspace.ProjectAt(dir)
				if err != nil {
					return err
				}
				number, err := census.Next(in, strings.ToUpper(strings.Join(args, "")))
				if err != nil {
					return err
				}
				return a.print(workspace.Top, func(p *report.Printer) { p.Line(report.Text(number)) })
			})
		},
	}
}

func (a *app) withCensus(use func(workspace *project.Workspace, dir string, census *numbers.Census) error) error {
	workspace, names, err := project.Open(context.Background(), a.workDir)
	if err != nil {
		return err
	}
	defer workspace.Close()
	if err := needGit(workspace, "numbers"); err != nil {
		return err
	}
	census, err := numbers.Open(workspace.Git)
	if err != nil {
		return err
	}
	return use(workspace, names[0], census)
}

// withSurveys surveys every series of the project here and of those below it. There is always at least one.
func (a *app) withSurveys(use func(*project.Workspace, []*numbers.Survey) error) error {
	return a.withCensus(func(workspace *project.Workspace, dir string, census *numbers.Census) error {
		selection, err := discover.ForScan.Select(workspace, []string{dir})
		if err != nil {
			return err
		}
		dirs := map[string]bool{dir: true}
		for _, name := range selection.Files {
			dirs[path.Dir(name)] = true
		}
		var surveys []*numbers.Survey
		done := map[*corpus.Series]bool{}
		for _, dir := range slices.SortedFunc(maps.Keys(dirs), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
			in, err := workspace.ProjectAt(dir)
			if err != nil {
				return err
			}
			for _, name := range in.Grammar.Series {
				if done[in.Series[name]] {
					continue
				}
				done[in.Series[name]] = true
				survey, err := census.Survey(in, name)
				if err != nil {
					return err
				}
				surveys = append(surveys, survey)
			}
		}
		return use(workspace, surveys)
	})
}

func (a *app) writeCollisions(workspace *project.Workspace, output format, headline string, collisions []numbers.Collision) error {
	if output == formatJSON {
		return report.JSONArray(a.Out, slices.Values(collisions))
	}
	return a.print(workspace.Top, func(p *report.Printer) { numbers.Print(p, headline, collisions) })
}
