package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/cite/introduction"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/baseline"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/skills"
)

// CheckRequest says how much a check works out. The zero value is a plain check.
type CheckRequest struct {
	check.Options
	// Base, if not nil, is the revision against whose merge base only new findings are kept.
	Base *string
}

// Outcome is a finished check.
type Outcome struct {
	*check.Result
	// Base is nil unless findings were compared with one.
	Base *Base
}

// Base is what a check was compared with.
type Base struct {
	Revision string
	// Commit is empty before the first commit, when everything is new.
	Commit git.ObjectID
	baseline.Narrowing
}

// Bound returns the options of a check that keeps every reference, bound to its code.
func Bound(floor rule.Severity) check.Options {
	return check.Options{KeepReferences: true, Bind: check.BindAll, Floor: floor}
}

// Check checks the input's paths, the documents of their projects, and the skill trees that those configure.
// A file that cannot be read is no error, but an entry of Unreadable.
func (e *Engine) Check(request CheckRequest) (*Outcome, error) {
	if request.Base != nil {
		return e.checkAgainst(*request.Base, request.Options)
	}
	result, err := e.scan(e.Names, request.Options)
	if err != nil {
		return nil, err
	}
	return &Outcome{Result: result}, nil
}

// checkAgainst has git find and list the base while the working tree is checked.
func (e *Engine) checkAgainst(revision string, options check.Options) (*Outcome, error) {
	var before *snapshot.Snapshot
	var opening errgroup.Group
	opening.Go(func() (err error) {
		before, err = e.openBase(revision)
		return err
	})
	options.KeepReferences = true
	result, err := e.scan(e.Names, options)
	baseErr := opening.Wait()
	if err := cmp.Or(err, e.cancelled(), baseErr); err != nil {
		return nil, err
	}
	base, err := e.finished(e.narrowTo(result, revision, before))
	if err != nil {
		return nil, err
	}
	return &Outcome{result, base}, nil
}

func (e *Engine) scan(names []string, options check.Options) (*check.Result, error) {
	update, stop := e.measure(Checking)
	defer stop()
	options.Progress = update
	result, err := e.finished(e.scanIn(e.Workspace, names, options))
	if err != nil {
		return nil, err
	}
	// A commit may well leave the index empty.
	if result.FilesRead == 0 && len(result.Unreadable) == 0 && !e.input.Staged {
		return nil, fmt.Errorf("no text file to check in %s", cmp.Or(strings.Join(e.input.Paths, ", "), e.input.Dir))
	}
	return result, nil
}

// scanIn is the whole of a check, of the working tree or of a commit.
func (e *Engine) scanIn(workspace *project.Workspace, names []string, options check.Options) (*check.Result, error) {
	options.Backends = e.input.Backends
	checker := check.New(workspace, options)
	result, err := checker.Scan(names)
	if err != nil {
		return nil, err
	}
	return result, skills.AddFindings(result, checker, workspace, names)
}

// openBase returns nil before the first commit.
func (e *Engine) openBase(revision string) (*snapshot.Snapshot, error) {
	if err := e.needGit("--base"); err != nil {
		return nil, err
	}
	commit, err := e.Workspace.Git.ForkPoint(revision)
	if err != nil && e.Workspace.Git.IsUnborn() {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return snapshot.Open(e.Workspace.Repository, commit)
}

func (e *Engine) narrow(result *check.Result, revision string) (*Base, error) {
	before, err := e.openBase(revision)
	if err != nil {
		return nil, err
	}
	return e.narrowTo(result, revision, before)
}

func (e *Engine) narrowTo(result *check.Result, revision string, before *snapshot.Snapshot) (*Base, error) {
	if before == nil {
		return &Base{Revision: revision}, nil
	}
	scanBefore := func(names []string) (*check.Result, error) { return e.scanIn(before.Workspace, names, check.Options{}) }
	narrowing := baseline.Narrow(result, e.Workspace, before, e.input.Backends, scanBefore)
	return &Base{revision, before.Commit, narrowing}, before.Err()
}

// Introduce returns nil unless a check of a whole project has found no reference.
func (e *Engine) Introduce(outcome *Outcome) *introduction.Introduction {
	if outcome.Total() > 0 || outcome.Base != nil || len(e.Names) != 1 {
		return nil
	}
	at := slices.IndexFunc(outcome.Projects, func(in *project.Project) bool { return in.Root == e.Names[0] })
	if at < 0 {
		return nil
	}
	return introduction.Of(e.Workspace, outcome.Projects[at], outcome.Projects)
}
