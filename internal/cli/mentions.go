package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/mention"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) mentionsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mentions [PATH…]",
		Short: "List the places where comments and Markdown name a document without a tag",
		Long: `mentions lists the untagged mentions of documents, such as ADR-12 or docs/design.md#limits, in comments and Markdown.
One is not-found only when that is certain. It writes nothing, and never exits 1.`,
		Example: `  ref-check mentions | grep not-found
  ref-check mentions --diff | git apply      repair those that history explains
  ref-check mentions --tag src | git apply   have a check keep them true`,
	}
	output := formatFlag(command, formatText, formatJSON)
	diff := command.Flags().Bool("diff", false, "print the confident repairs as a patch")
	tag := command.Flags().Bool("tag", false, "print a patch that adds an annotation for each sound mention in a construct's leading comment")
	command.MarkFlagsMutuallyExclusive("diff", "tag", "format")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.withEngine(engine.Input{Paths: paths}, func(eng *engine.Engine) error {
			switch {
			case *diff:
				return a.proposeForMentions(eng, eng.MentionRepairs)
			case *tag:
				return a.proposeForMentions(eng, eng.MentionTags)
			}
			return a.listMentions(eng, *output)
		})
	}
	return command
}

func (a *app) listMentions(eng *engine.Engine, output format) error {
	write := a.printer.List
	if output == formatJSON {
		write = a.printer.ListJSON
	}
	listing, err := eng.Mentions(output == formatJSON)
	if err != nil {
		return err
	}
	write(listing.References())
	return a.conclude(listing.Unreadable)
}

func (a *app) proposeForMentions(eng *engine.Engine, propose func() (*mention.Proposal, error)) error {
	proposal, err := propose()
	if err != nil {
		return err
	}
	patch, failures := edit.Patch(proposal.Changes, eng.PatchName)
	a.printer.Patch(patch)
	if proposal.Left > 0 {
		a.warn("no confident repair for " + report.Count(proposal.Left, "dead mention"))
	}
	if proposal.Protected > 0 {
		a.warn("left " + report.Count(proposal.Protected, "dead mention") + " in numbered documents and generated files, which a repair never edits")
	}
	return a.conclude(slices.Concat(proposal.Unreadable, failures))
}
