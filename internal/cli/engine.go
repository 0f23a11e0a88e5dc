package cli

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/treesitter"
)

var backends = []attach.Backend{goast.Backend, treesitter.Backend}

// withEngine opens one on the working directory, with every backend and, on a terminal, a meter.
func (a *app) withEngine(input engine.Input, use func(*engine.Engine) error) error {
	input.Dir, input.Backends = a.workDir, backends
	if report.IsTerminal(a.Err) {
		input.Meter = &progress{terminal: a.Err}
	}
	eng, err := engine.Open(a.ctx, input)
	if err != nil {
		return err
	}
	defer eng.Close()
	a.printer.Top = eng.Workspace.Top
	return use(eng)
}

// conclude ends a command that has written a result. Anything that could not be read is named, and gives exit status 2.
func (a *app) conclude(unreadable []error) error {
	if !treesitter.Available {
		a.warn("built without cgo: every reference is checked, but only those in Go files are bound to their code")
	}
	for _, failure := range unreadable {
		a.warn(failure.Error())
	}
	if len(unreadable) > 0 {
		return exitError
	}
	return nil
}
