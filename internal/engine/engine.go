// Package engine is the one way in, for the command line, the Go hosts and the servers.
// It answers requests with data, and prints nothing.
package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

// Input says what an engine reads.
type Input struct {
	// Dir is the absolute folder at which relative paths start.
	Dir string
	// Paths are the files and folders to check. With none, Dir is meant.
	Paths []string
	// Overlay is read in place of the disk.
	Overlay repo.Overlay
	// Staged reads git's index in place of the disk.
	Staged bool
	// Backends bind annotations. The caller chooses them, since only some need a C compiler.
	Backends []attach.Backend
	// Meter may be nil.
	Meter Meter
}

// Meter is told how far a long step has come.
type Meter interface {
	Start(step Step)
	// Update must be safe for concurrent use.
	Update(done, total int)
	Stop()
}

// Step is something that is done to many files.
type Step int

// The steps.
const (
	Checking Step = iota
	// Tracing follows the annotations of each file back through its history.
	Tracing
)

// Engine answers requests about one repository. It reads each file at most once or twice and never
// looks again, so a caller that outlives an edit opens another; that takes about a millisecond.
// Engines share nothing, and one is safe for concurrent use.
//
// @ref LLP 0001#the-engine [implements]: a context, an overlay and a request go in, and data comes out
type Engine struct {
	Workspace *project.Workspace
	// Names are the input's paths, relative to the repository's top.
	Names []string

	input Input
	disk  *repo.Repository
}

// Open finds the repository. When ctx ends, every request returns its error and every process is ended.
// The engine must be closed.
func Open(ctx context.Context, input Input) (*Engine, error) {
	workspace, names, err := project.Open(ctx, input.Dir, input.Paths...)
	if err != nil {
		return nil, err
	}
	workspace.Cover(input.Overlay)
	e := &Engine{Workspace: workspace, Names: names, input: input, disk: workspace.Repository}
	if !input.Staged {
		return e, nil
	}
	if err := e.readStaged(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

func (e *Engine) readStaged() error {
	if err := e.needGit("--staged"); err != nil {
		return err
	}
	staged, err := snapshot.OpenStaged(e.disk)
	if err != nil {
		return err
	}
	e.Workspace = staged.Workspace
	return nil
}

// Close ends the engine's processes. What it has returned may still be read, but can read no more files.
func (e *Engine) Close() { e.disk.Close() }

// Project returns the project of the input's first path, which must be a folder.
func (e *Engine) Project() (*project.Project, error) { return e.Workspace.ProjectAt(e.Names[0]) }

// Saved returns a file's bytes, which must not be changed.
func (e *Engine) Saved(name string) ([]byte, error) {
	file, err := edit.Read(e.Workspace.Repository, name)
	if err != nil {
		return nil, err
	}
	return file.Saved(), nil
}

func (e *Engine) needGit(feature string) error {
	if e.Workspace.Git == nil {
		return fmt.Errorf("%s needs git, and %s is not in a git repository", feature, e.Workspace.Top)
	}
	return nil
}

// measure starts the meter, if there is one, on a step. Stop must be called.
func (e *Engine) measure(step Step) (update func(done, total int), stop func()) {
	if e.input.Meter == nil {
		return func(int, int) {}, func() {}
	}
	e.input.Meter.Start(step)
	return e.input.Meter.Update, e.input.Meter.Stop
}

// cancelled returns the error of a request whose context has ended. What was worked out meanwhile may lack parts.
func (e *Engine) cancelled() error { return e.Workspace.Context().Err() }

// finished returns the answer to a request, unless that failed or was cancelled.
func (e *Engine) finished[T any](answer *T, err error) (*T, error) {
	if err := cmp.Or(e.cancelled(), err); err != nil {
		return nil, err
	}
	return answer, nil
}
