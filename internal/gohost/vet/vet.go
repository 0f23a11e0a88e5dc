// Package vet answers go vet and go fix, which run a tool once for each package.
//
// It stands in for unitchecker, which would let the go command cache every result by Go source alone.
package vet

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/gohost"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// options are the flags that the go command passes on.
type options struct {
	threshold       gohost.Threshold
	json, fix, diff bool
}

// Invoked reports whether a command line, without the program's name, comes from the go command.
func Invoked(args []string) bool {
	if len(args) == 1 && (args[0] == "-V=full" || args[0] == "-flags") {
		return true
	}
	if len(args) == 0 || !strings.HasSuffix(args[len(args)-1], "vet.cfg") {
		return false
	}
	if slices.Contains(args, "-json") || slices.Contains(args, "-fix") {
		return true
	}
	// A file of that name may also be one that somebody wants scanned.
	_, err := readUnit(args[len(args)-1])
	return err == nil
}

// Main answers a command line for which Invoked is true, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	if err := run(args, stdout); err != nil {
		_, _ = fmt.Fprintln(stderr, "ref-check: "+inert.Line(err.Error())) // there is nowhere left to report a failure
		return 1
	}
	return 0
}

func run(args []string, stdout io.Writer) error {
	switch args[0] {
	case "-V=full":
		_, err := fmt.Fprintln(stdout, "ref-check version", cacheKey())
		return err
	case "-flags":
		type description struct {
			Name, Usage string
			Bool        bool
		}
		return inert.WriteJSON(stdout, []description{
			{Name: gohost.ThresholdName, Usage: gohost.ThresholdUsage},
			{Name: "json", Usage: "write diagnostics and fixes as JSON", Bool: true},
		})
	}
	var given options
	flags := flag.NewFlagSet("vet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&given.threshold, gohost.ThresholdName, "")
	flags.BoolVar(&given.json, "json", false, "")
	flags.BoolVar(&given.fix, "fix", false, "")
	flags.BoolVar(&given.diff, "diff", false, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	u, err := readUnit(flags.Arg(0))
	if err != nil {
		return err
	}
	if u.Stdout == "" || !given.json && !given.fix {
		return errors.New("this go command is too old; ref-check needs Go 1.27 or later")
	}
	loaded, err := u.load()
	if err != nil {
		return err
	}
	var files []*gohost.File
	if !isKnownClean(flags.Arg(0), loaded, given.threshold) {
		files, err = given.threshold.Check(loaded)
	}
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return u.cacheSilence(loaded, given.threshold)
	case given.fix && given.diff:
		return writeTo(u.Stdout, func(out io.Writer) error { return writeDiff(out, files) })
	case given.fix:
		return writeTo(u.FixArchive, func(out io.Writer) error { return writeArchive(out, files) })
	}
	return writeTo(u.Stdout, func(out io.Writer) error { return writeJSON(out, u.ID, files) })
}

func writeTo(name string, write func(io.Writer) error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
