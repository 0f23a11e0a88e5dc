package cli

import (
	"bufio"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
)

// review asks about each repair. Formats for programs keep standard output to themselves.
func (a *app) review(scan *scanned, output format) error {
	asker := *a
	if output != formatText {
		asker.Out = a.Err
	}
	printer := asker.printer(scan.workspace.Top)
	return a.withFixer(scan, func(fixer *fix.Fixer) error {
		questions := &dialogue{printer: printer, answers: bufio.NewReader(a.In), top: scan.workspace.Top}
		for review := range fixer.Reviews {
			err := questions.review(review)
			if errors.Is(err, errQuit) {
				break
			}
			if err != nil {
				return err
			}
		}
		scan.Unreadable = append(scan.Unreadable, questions.failures...)
		printer.Line(report.Text("Made " + report.Count(questions.changes, "change") + "."))
		printer.Line()
		return printer.Flush()
	})
}

// writePatch prints the confident repairs.
func (a *app) writePatch(scan *scanned) error {
	printer := a.printer(scan.workspace.Top)
	return a.withFixer(scan, func(fixer *fix.Fixer) error {
		changes, left := fixer.ConfidentRepairs()
		patch, failures := edit.Patch(changes, func(name string) string {
			if scan.workspace.Git == nil { // with no top to start from, git apply starts where it is run
				return filepath.ToSlash(printer.Path(name))
			}
			return name
		})
		scan.Unreadable = append(scan.Unreadable, failures...)
		if left > 0 {
			defer a.warn("no confident repair for " + report.Count(left, "finding") + "; --fix without --diff offers the choices")
		}
		if !isTerminal(a.Out) {
			_, err := io.WriteString(a.Out, patch)
			return err
		}
		for line := range strings.Lines(patch) {
			printer.Line(diffStyle(line).In(strings.TrimRight(line, "\r\n")))
		}
		return printer.Flush()
	})
}

// withFixer says afterwards what the fixer had to leave alone. A file that it failed on gives exit status 2.
func (a *app) withFixer(scan *scanned, use func(*fix.Fixer) error) error {
	fixer := fix.New(scan.workspace, scan.Result, backends)
	if scan.Base == nil {
		fixer.AddRepointed()
	}
	err := use(fixer)
	if fixer.Protected > 0 {
		a.warn("left " + report.Count(fixer.Protected, "finding") + " in numbered documents and generated files, which --fix never edits")
	}
	scan.Unreadable = append(scan.Unreadable, fixer.Failures...)
	return err
}
