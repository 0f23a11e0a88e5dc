// Package vet answers go vet and go fix, which run a tool once for each package.
//
// It stands in for unitchecker, which would let the go command cache every result by Go source alone.
package vet

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/gohost"
	"github.com/refcheck/ref-check/internal/inert"
)

// unit is the part of the go command's vet.cfg that is used.
type unit struct {
	ID, Dir, ImportPath       string
	ModulePath, ModuleVersion string
	GoFiles, IgnoredFiles     []string
	// VetxOnly marks a dependency of the packages that were asked for.
	VetxOnly bool
	// VetxOutput is the file for facts. The result is cached if, and only if, the tool writes it.
	VetxOutput string
	// Stdout and FixArchive, where set, are the files that take the output and the fixed sources.
	Stdout, FixArchive string
}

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
	// A file of that name may also be one that somebody wants scanned.
	_, err := readUnit(args[len(args)-1])
	return err == nil
}

// Main answers a command line for which Invoked is true, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	switch err := run(args, stdout, stderr); {
	case err == nil:
		return 0
	case !errors.Is(err, errReported):
		_, _ = fmt.Fprintln(stderr, "ref-check: "+inert.Line(err.Error())) // there is nowhere left to report a failure
	}
	return 1
}

var errReported = errors.New("diagnostics were reported")

func run(args []string, stdout, stderr io.Writer) error {
	switch args[0] {
	case "-V=full":
		_, err := fmt.Fprintln(stdout, "ref-check version", cacheKey())
		return err
	case "-flags":
		type description struct {
			Name, Usage string
			Bool        bool
		}
		return json.NewEncoder(stdout).Encode([]description{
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
	files, err := u.check(given.threshold)
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return u.cacheSilence(given.threshold)
	case given.fix && given.diff:
		return writeTo(u.Stdout, stdout, func(out io.Writer) error { return writeDiff(out, files) })
	case given.fix:
		return writeTo(u.FixArchive, nil, func(out io.Writer) error { return writeArchive(out, files) })
	case given.json:
		return writeTo(u.Stdout, stdout, func(out io.Writer) error { return writeJSON(out, u.ID, files) })
	}
	// Before Go 1.26, the go command shows what the tool prints and goes by its exit status.
	if err := writePlain(stderr, files); err != nil {
		return err
	}
	return errReported
}

func (u *unit) check(threshold gohost.Threshold) ([]*gohost.File, error) {
	if u.VetxOnly || u.isThirdParty() {
		return nil, nil
	}
	loaded, err := gohost.Load(gohost.Sources{Paths: slices.Concat(u.GoFiles, u.IgnoredFiles), ReadFile: os.ReadFile, Dir: u.Dir})
	if err != nil {
		return nil, err
	}
	return threshold.Check(loaded)
}

func readUnit(name string) (*unit, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var u unit
	if json.Unmarshal(text, &u) != nil || u.ID == "" || u.GoFiles == nil {
		return nil, fmt.Errorf("%s does not describe a Go package", name)
	}
	return &u, nil
}

// writeTo writes to the named file or, if there is no name, to a fallback that is not nil.
func writeTo(name string, fallback io.Writer, write func(io.Writer) error) error {
	if name == "" && fallback != nil {
		return write(fallback)
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
