// Package cli is the ref-check command line. Each command is a thin caller of the engine.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit statuses other than 0.
const (
	exitFindings exitStatus = 1
	exitError    exitStatus = 2
)

// exitStatus is returned by a command that has said all there is to say and must not exit 0.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// app is what every command shares.
type app struct {
	Streams
	ctx context.Context
	// workDir is absolute, with symbolic links resolved.
	workDir string
	// printer writes to standard output. It is flushed before each warning, and at the end.
	printer *report.Printer
}

// Main runs a command line, without the program's name, and returns its exit status.
func Main(args []string, streams Streams) int {
	workDir, err := workingDirectory()
	a := &app{Streams: streams, ctx: context.Background(), workDir: workDir, printer: report.NewPrinter(streams.Out, workDir, workDir)}
	if err == nil {
		err = a.run(args)
	}
	if failure := a.printer.Flush(); failure != nil && (err == nil || errors.Is(err, exitFindings)) {
		err = failure
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		a.warn(err.Error())
		return errorStatus(args)
	}
	return 0
}

func workingDirectory() (string, error) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", fmt.Errorf("cannot find the working directory: %w", err)
	}
	return dir, nil
}

func (a *app) run(args []string) error {
	root := a.checkCommand()
	root.AddCommand(
		a.listCommand(), a.orphansCommand(), a.rulesCommand(), a.numbersCommand(),
		a.impactCommand(), a.storyCommand(), a.validateCommand(), a.skillsCommand(), a.serveCommand(), a.hookCommand(),
		a.mentionsCommand(), a.renameCommand(),
	)
	// Cobra would otherwise complete no paths for a command that has subcommands.
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	root.Version = version()
	root.SetVersionTemplate("ref-check {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	return root.Execute()
}

// groupCommand only holds other commands. Alone it fails with a reminder, since help and status 0
// would look like a passing check to a script that means a folder of that name.
func groupCommand(name, short, reminder string, members ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error { return errors.New(reminder) }
	command.AddCommand(members...)
	return command
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// warn writes one line to standard error, after what has been printed.
func (a *app) warn(message string) {
	_ = a.printer.Flush()                                         // the printer keeps a failure for the last flush
	_, _ = fmt.Fprintln(a.Err, "ref-check: "+inert.Line(message)) // there is nowhere left to report a failure
}
