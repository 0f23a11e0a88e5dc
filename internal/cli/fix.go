package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
)

// review asks about each repair. Formats for programs keep standard output to themselves.
func (a *app) review(scan *scanned, output format) error {
	dialogue := *a
	if output != formatText {
		dialogue.Out = a.Err
	}
	printer := dialogue.printer(scan.workspace.Top)
	return a.withFixer(scan, func(fixer *fix.Fixer) error {
		changes, err := fixer.Review(fix.Dialogue(printer, a.In))
		if err != nil {
			return err
		}
		printer.Line(report.Text("Made " + report.Count(changes, "change") + "."))
		printer.Line()
		return printer.Flush()
	})
}

// writePatch prints the confident repairs.
func (a *app) writePatch(scan *scanned) error {
	printer := a.printer(scan.workspace.Top)
	return a.withFixer(scan, func(fixer *fix.Fixer) error {
		patch, left := fixer.Patch(func(name string) string {
			if scan.workspace.Git == nil { // with no top to start from, git apply starts where it is run
				return filepath.ToSlash(printer.Path(name))
			}
			return name
		})
		if left > 0 {
			defer a.warn("no confident repair for " + report.Count(left, "finding") + "; --fix without --diff offers the choices")
		}
		if !isTerminal(a.Out) {
			_, err := io.WriteString(a.Out, patch)
			return err
		}
		for line := range strings.Lines(patch) {
			printer.Line(fix.DiffStyle(line).In(strings.TrimRight(line, "\r\n")))
		}
		return printer.Flush()
	})
}

// withFixer says afterwards what the fixer had to leave alone. A file that it failed on gives exit status 2.
func (a *app) withFixer(scan *scanned, use func(*fix.Fixer) error) error {
	fixer := fix.New(scan.workspace, scan.Result, backends)
	err := use(fixer)
	if fixer.Protected > 0 {
		a.warn("left " + report.Count(fixer.Protected, "finding") + " in numbered documents and generated files, which --fix never edits")
	}
	scan.Unreadable = append(scan.Unreadable, fixer.Failures...)
	return err
}
