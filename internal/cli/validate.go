package cli

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/cite/validate"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/text/inert"
)

type validateFlags struct {
	refs, classes, memoryDir string
	pretty                   bool
}

func (a *app) validateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "validate-refs --refs LIST --classes LIST",
		Short: "Validate citations of files, commits, issues, ADRs and memories",
		Long: `Validate each reference as the class in the same position: file_path, commit_sha, bd_id, adr_anchor or
memory_binding. The answer is JSON, with every reference in it.

Exit status: 0 if all exist (a closed issue only warns), 1 if one does not, 2 if the command line is wrong.`,
		Example: `  ref-check validate-refs --refs "go.mod,8ef71e7,ADR-017 §2.4" --classes file_path,commit_sha,adr_anchor --pretty`,
	}
	var flags validateFlags
	command.Flags().StringVar(&flags.refs, "refs", "", "the references, separated by commas")
	command.Flags().StringVar(&flags.classes, "classes", "", "the class of each reference, separated by commas")
	command.Flags().StringVar(&flags.memoryDir, "memory-dir", "", "the folder of memories (default: Claude Code's for this repository)")
	command.Flags().BoolVar(&flags.pretty, "pretty", false, "indent the JSON")
	command.Flags().Bool("json", true, "write JSON, which is the only format")
	// Callers of this command look for "ERROR:".
	fail := func(_ *cobra.Command, err error) error {
		_, _ = fmt.Fprintln(a.Err, "ERROR: "+inert.Line(err.Error()))
		return exitError
	}
	command.SetFlagErrorFunc(fail)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fail(command, fmt.Errorf("unexpected argument %q; quote a list that holds spaces", args[0]))
		}
		err := a.validate(flags)
		if err == nil || errors.Is(err, exitFindings) {
			return err
		}
		return fail(command, err)
	}
	return command
}

func (a *app) validate(flags validateFlags) error {
	cited, err := validate.Pair(flags.refs, flags.classes)
	if err != nil {
		return err
	}
	return a.withEngine(engine.Input{}, func(eng *engine.Engine) error {
		verdict, err := eng.Validate(cited, flags.memoryDir)
		if err != nil {
			return err
		}
		if flags.pretty {
			a.printer.JSON(verdict, jsontext.WithIndent("  "))
		} else {
			a.printer.JSON(verdict)
		}
		if err := a.printer.Flush(); err != nil || verdict.Valid {
			return err
		}
		return exitFindings
	})
}
