package cli

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/treesitter"
)

var backends = []attach.Backend{goast.Backend, treesitter.Backend}

// withEngine opens one on the working directory, with every backend and, on a terminal, a meter.
func (a *app) withEngine(input engine.Input, use func(*engine.Engine) error) error {
	input.Dir, input.Backends = a.workDir, backends
	if isTerminal(a.Err) {
		input.Meter = &progress{terminal: a.Err}
	}
	eng, err := engine.Open(a.ctx, input)
	if err != nil {
		return err
	}
	defer eng.Close()
	return use(eng)
}

// conclude ends a command that has written a result. Anything that could not be read is named, and gives exit status 2 in place of err.
func (a *app) conclude(unreadable []error, err error) error {
	if !treesitter.Available {
		a.warn("built without cgo: every reference is checked, but only those in Go files are bound to their code")
	}
	for _, failure := range unreadable {
		a.warn(failure.Error())
	}
	if len(unreadable) > 0 {
		return exitStatus(exitError)
	}
	return err
}

// gate turns findings into an exit status.
func gate(findings []check.Finding, failOn rule.Severity) error {
	if check.AnyAtLeast(findings, failOn) {
		return exitStatus(exitFindings)
	}
	return nil
}
