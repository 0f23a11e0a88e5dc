package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/story"
)

const formatMarkdown format = "markdown"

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
	output := formatFlag(command, formatText, formatMarkdown)
	full := command.Flags().Bool("full", false, "cut nothing short, and show the code of unreferenced constructs too")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		options := check.Options{KeepReferences: true, Bind: check.BindAll, Floor: finding.Broken}
		return a.scan(paths, options, func(scan *scanned) error {
			if presence, _ := scan.workspace.Lookup(scan.names[0]); presence == repo.Folder {
				return fmt.Errorf("%s is a folder; story takes one file", paths[0])
			}
			file, err := scan.workspace.Read(scan.names[0])
			if err != nil {
				return err
			}
			documents := refmap.Cited(scan.workspace.Library, refmap.Select(scan.References, check.BindAll))
			told := story.Tell(file, attach.Outline(attach.LanguageOf(backends, file), file), documents, *full)
			write := (*report.Printer).Story
			if *output == formatMarkdown {
				write = (*report.Printer).StoryMarkdown
			}
			return a.print(scan.workspace.Top, func(p *report.Printer) { write(p, told) })
		})
	}
	return command
}
