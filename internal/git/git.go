// Package git is the one place that runs git. Nothing it runs uses the network, writes to
// the repository or starts a program that the repository names.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// WorkTree is a folder in which git runs, for one request. It is safe for concurrent use.
type WorkTree struct {
	Dir string
	// Objects is the one reader that the whole request shares.
	Objects *Objects

	ctx context.Context
	// index, if set, is read in place of the usual one.
	index string

	ignores  process
	ancestry ancestry
	// failed is set once a command has failed in a way that an old git could explain.
	failed       atomic.Bool
	versionError func() error
	promisor     func() string

	mu sync.RWMutex
	// listings holds what Files has returned, by folder.
	listings map[string][]string
	// refusal is set if git would not list the repository, as when another user owns it.
	refusal error
}

// Open returns the work tree at dir, whose processes end when ctx does. It starts none, and must be closed.
func Open(ctx context.Context, dir string) *WorkTree {
	w := &WorkTree{Dir: dir, ctx: ctx, listings: map[string][]string{}}
	w.Objects = &Objects{process{workTree: w, args: []string{"cat-file", "--batch"}}}
	w.ignores = process{workTree: w, args: []string{"check-ignore", "-z", "--stdin", "--verbose", "--non-matching"}}
	// HEAD counts although it may be detached, as in a rebase or in CI. It is missing before the first commit.
	w.ancestry.process = process{workTree: w, args: []string{"rev-list", "--ignore-missing", "HEAD", "MERGE_HEAD", "--branches", "--tags", "--remotes", "--"}}
	w.versionError = sync.OnceValue(w.checkVersion)
	w.promisor = sync.OnceValue(w.findPromisor)
	return w
}

// Close ends the processes that were kept for further questions.
func (w *WorkTree) Close() {
	w.Objects.close()
	w.ignores.close()
	w.ancestry.close()
}

// Error is a git command that ran and failed.
type Error struct {
	ExitCode int
	// Message is the first line that git printed.
	Message string
	// unfetched is set if git wanted an object that a partial clone lacks.
	unfetched bool
}

func (e *Error) Error() string { return "git: " + e.Message }

// answeredNo reports whether git exited with 1, which is an answer rather than a fault.
func answeredNo(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.ExitCode == 1
}

// A repository's configuration could otherwise start programs or reach a remote. Commands that
// compare with the work tree (diff, status) run its filters whatever is set here: do not use them.
var safeguards = []string{
	"--no-pager", "--no-optional-locks",
	"-c", "core.fsmonitor=", // before 2.36, "false" would be a program's name
	"-c", "core.quotePath=false",
	"-c", "log.showSignature=false",
}

// A hook sets these for its own repository, relative to a folder that may not be ours, or passes them on from
// the command that ran it. They change which repository is read, what a path means, or when an answer is written.
var hookVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_INTERNAL_SUPER_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
	"GIT_NAMESPACE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE", "GIT_CONFIG",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_FLUSH",
}

// Environ returns the environment without what git sets for a hook.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hookVariables, name)
	})
}

func (w *WorkTree) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.ctx, "git", slices.Concat(safeguards, args)...)
	cmd.Dir = w.Dir
	// An empty list of protocols stops a partial clone from fetching on a git too old for GIT_NO_LAZY_FETCH.
	cmd.Env = append(Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	if w.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+w.index)
	}
	return cmd
}

// Output runs git with input on its standard input and returns what it prints.
func (w *WorkTree) Output(input []byte, args ...string) ([]byte, error) {
	output, _, err := w.run(input, args...)
	return output, err
}

func (w *WorkTree) run(input []byte, args ...string) (output []byte, warnings string, err error) {
	cmd := w.command(args...)
	if input != nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err = cmd.Output()
	if err != nil {
		err = w.failure(err, stderr.String())
	}
	return output, stderr.String(), err
}

// failure says why a command failed.
func (w *WorkTree) failure(err error, stderr string) error {
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case w.ctx.Err() != nil:
		return w.ctx.Err()
	case !ran:
		return fmt.Errorf("cannot run git: %w", err)
	case exit.ExitCode() > 1: // 1 is only the answer "no"
		w.failed.Store(true)
	}
	if tooOld := w.TooOld(); tooOld != nil {
		return tooOld
	}
	return &Error{ExitCode: exit.ExitCode(), Message: firstLine(stderr), unfetched: strings.Contains(stderr, "promisor remote")}
}

func firstLine(stderr string) string {
	message, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	return strings.TrimPrefix(message, "fatal: ")
}

// Records runs a git command whose output is a series of NUL-terminated records.
func (w *WorkTree) Records(args ...string) ([]string, error) {
	output, err := w.Output(nil, args...)
	if err != nil {
		return nil, err
	}
	return records(output), nil
}

func records(output []byte) []string {
	if len(output) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00")
}

// Literal returns a pathspec that matches path and what is below it, whatever characters it holds.
func Literal(path string) string { return ":(literal)" + path }
