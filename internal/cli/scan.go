package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/goast"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/skills"
	"github.com/refcheck/ref-check/treesitter"
)

var backends = []attach.Backend{goast.Backend, treesitter.Backend}

// scanned is a finished check, with the workspace still open.
type scanned struct {
	*check.Result
	workspace *project.Workspace
	// names are the paths that were asked for, relative to the repository's top.
	names []string
	// scope is a sentence that says what --base left out, or empty.
	scope string
}

// scan checks paths and hands the result to use. Anything that could not be read is named afterwards, and gives exit status 2.
func (a *app) scan(paths []string, options check.Options, use func(*scanned) error) error {
	workspace, names, err := project.Open(context.Background(), a.workDir, paths...)
	if err != nil {
		return err
	}
	defer workspace.Close()
	result, err := a.check(workspace, names, options)
	if err != nil {
		return err
	}
	if result.FilesRead == 0 && len(result.Unreadable) == 0 {
		if len(paths) == 0 {
			paths = []string{a.workDir}
		}
		return fmt.Errorf("no text file to check in %s", strings.Join(paths, ", "))
	}
	err = use(&scanned{Result: result, workspace: workspace, names: names})
	if !treesitter.Available {
		a.warn("built without cgo: every reference is checked, but only those in Go files are bound to their code")
	}
	for _, failure := range result.Unreadable {
		a.warn(failure.Error())
	}
	if len(result.Unreadable) > 0 {
		return exitStatus(exitError)
	}
	return err
}

func (a *app) check(workspace *project.Workspace, names []string, options check.Options) (*check.Result, error) {
	options.Backends = backends
	if isTerminal(a.Err) {
		meter := startProgress(a.Err)
		defer meter.stop()
		options.Progress = meter.update
	}
	checker := check.New(workspace, options)
	return skills.Scan(checker, workspace, names)
}

// gate turns findings into an exit status.
func gate(findings []finding.Finding, failOn finding.Severity) error {
	if finding.AnyAtLeast(findings, failOn) {
		return exitStatus(exitFindings)
	}
	return nil
}
