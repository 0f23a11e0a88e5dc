package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
)

func (a *app) renameCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rename OLD NEW",
		Short: "Print a patch that renames a heading, a document or a file, and keeps every link whole",
		Long: `rename prints one patch for git apply, and writes nothing. The patch covers the document, the references to it,
the untagged mentions that are certainly this repository's, and Markdown links. What it leaves alone is listed on standard error.`,
		Example: `  ref-check rename 'LLP 42#rotation' 'Swapping tokens' | git apply   a heading
  ref-check rename 'LLP 42' 'LLP 57'                                 a number
  ref-check rename docs/spec.md docs/api/limits.md                   a file or a folder
  ref-check rename 'LLP 42#rotation' docs/spec.md#limits             only the citers, to a section that exists`,
		Args: func(_ *cobra.Command, operands []string) error {
			if len(operands) != 2 {
				return errors.New("rename takes OLD and NEW; quote each, as in: ref-check rename 'LLP 42' 'LLP 57'")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, operands []string) error { return a.rename(operands[0], operands[1]) },
	}
}

func (a *app) rename(oldName, newName string) error {
	return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
		plan, err := eng.Rename(oldName, newName)
		if err != nil {
			return err
		}
		patch, err := plan.Patch(eng.PatchName)
		if err != nil {
			return err
		}
		a.printer.Patch(patch)
		for _, left := range plan.Left {
			a.warn(a.printer.Place(left.Place) + ": left alone, as " + left.Reason + ": " + left.Raw)
		}
		if patch == "" {
			a.warn("nothing to change")
		}
		return a.conclude(plan.Unreadable)
	})
}
