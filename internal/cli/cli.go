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
	"golang.org/x/term"

	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitError    = 2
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
}

// Main runs a command line, without the program's name, and returns its exit status.
func Main(args []string, streams Streams) int {
	a := &app{Streams: streams, ctx: context.Background()}
	err := a.run(args)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		a.warn(err.Error())
		return errorStatus(args)
	}
	return exitClean
}

func (a *app) run(args []string) error {
	workDir, err := os.Getwd()
	if err == nil {
		a.workDir, err = filepath.EvalSymlinks(workDir)
	}
	if err != nil {
		return fmt.Errorf("cannot find the working directory: %w", err)
	}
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

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// warn writes one line to standard error.
func (a *app) warn(message string) {
	_, _ = fmt.Fprintln(a.Err, "ref-check: "+inert.Line(message)) // there is nowhere left to report a failure
}

// printer writes to standard output, showing the files below top relative to the working directory.
func (a *app) printer(top string) *report.Printer {
	return report.NewPrinter(a.Out, isTerminal(a.Out) && os.Getenv("NO_COLOR") == "", top, a.workDir)
}

// print runs write on a printer and flushes it.
func (a *app) print(top string, write func(*report.Printer)) error {
	printer := a.printer(top)
	write(printer)
	return printer.Flush()
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
