package cli

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
)

// withRepairs checks, and hands over what can be done about the findings.
func (r checkRun) withRepairs(use func(*engine.Engine, *engine.Repairs) error) error {
	return r.withEngine(r.input, func(eng *engine.Engine) error {
		repairs, err := eng.Repairs(r.base)
		if err != nil {
			return err
		}
		return use(eng, repairs)
	})
}

// repair asks about each repair, and ends with a fresh check, which gives the exit status.
func (r checkRun) repair(eng *engine.Engine, repairs *engine.Repairs) error {
	failures, err := r.review(eng.Workspace.Top, repairs.Fixer, r.output)
	if err != nil {
		return err
	}
	return r.report(failures...)
}

// review returns the files that could not be read or written. Formats for programs keep standard output to themselves.
func (a *app) review(top string, fixer *fix.Fixer, output format) (failures []error, err error) {
	defer a.warnOfProtected(fixer)
	asker := *a
	if output != formatText {
		asker.Out = a.Err
	}
	printer := asker.printer(top)
	questions := &dialogue{printer: printer, answers: bufio.NewReader(a.In), top: top}
	for review := range fixer.Reviews {
		err := questions.review(review)
		if errors.Is(err, errQuit) {
			break
		}
		if err != nil {
			return nil, err
		}
	}
	printer.Line(report.Text("Made " + report.Count(questions.changes, "change") + "."))
	printer.Line()
	return append(questions.failures, fixer.Failures...), printer.Flush()
}

// patch prints the confident repairs.
func (r checkRun) patch(eng *engine.Engine, repairs *engine.Repairs) error {
	r.warnOfBase(repairs.Base)
	changes, left := repairs.Fixer.ConfidentRepairs()
	patch, failures := edit.Patch(changes, eng.PatchName)
	err := r.writePatch(patch)
	if left > 0 {
		r.warn("no confident repair for " + report.Count(left, "finding") + "; --fix without --diff offers the choices")
	}
	r.warnOfProtected(repairs.Fixer)
	unreadable := slices.Concat(repairs.Unreadable, failures, repairs.Fixer.Failures)
	return r.conclude(unreadable, cmp.Or(err, gate(repairs.Findings, r.failOn)))
}

// writePatch writes a patch as it is for a program, and inert and in colour for a terminal.
func (a *app) writePatch(patch string) error {
	if !isTerminal(a.Out) {
		_, err := io.WriteString(a.Out, patch)
		return err
	}
	return a.print(a.workDir, func(p *report.Printer) {
		for line := range strings.Lines(patch) {
			p.Line(diffStyle(line).In(strings.TrimRight(line, "\r\n")))
		}
	})
}

func (a *app) warnOfProtected(fixer *fix.Fixer) {
	if fixer.Protected > 0 {
		a.warn("left " + report.Count(fixer.Protected, "finding") + " in numbered documents and generated files, which --fix never edits")
	}
}
