package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
)

func (a *app) storyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "story FILE",
		Short: "Show a file in the order of its design: each cited section, then the code that cites it",
		Example: `  ref-check story auth/tokens.go
  ref-check story --full --format=markdown auth/tokens.go > tokens.md`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) != 1 {
				return fmt.Errorf("story takes one file, but was given %d", len(paths))
			}
			return nil
		},
	}
	write := writerFlag(command, a.printer.Story, formatMarkdown, a.printer.StoryMarkdown)
	full := command.Flags().Bool("full", false, "cut nothing short, and show the code of unreferenced constructs too")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.withEngine(engine.Input{Paths: paths}, func(eng *engine.Engine) error {
			answer, err := eng.Story(*full)
			if err != nil {
				return err
			}
			write(answer.Story)
			return a.conclude(answer.Unreadable)
		})
	}
	return command
}
