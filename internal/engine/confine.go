package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// ErrOutside is returned for a path that leaves the repository, whether or not anything is there.
var ErrOutside = errors.New("outside the repository")

// OpenConfined is Open for paths that must lie in the repository of the input's folder.
func OpenConfined(ctx context.Context, input Input) (*Engine, error) {
	given := input.Paths
	input.Paths = nil
	home, err := Open(ctx, input)
	if err != nil || len(given) == 0 {
		return home, err
	}
	defer home.Close()
	for _, path := range given {
		name, err := home.Locate(path)
		if err != nil {
			return nil, err
		}
		input.Paths = append(input.Paths, home.Workspace.Abs(name))
	}
	// The paths may be in a worktree or submodule, which is a repository of its own.
	return Open(ctx, input)
}

// Locate returns the name of a file or folder in the repository. A relative path starts at the top, as the names
// in results do, or failing that at the input's folder.
func (e *Engine) Locate(path string) (string, error) {
	if path == "" {
		return "", errors.New("a path is empty")
	}
	escapes := true
	for _, start := range []string{e.Workspace.Top, e.input.Dir} {
		name, inside := e.nameOf(source.PathFrom(start, path))
		if !inside {
			continue
		}
		presence, err := e.Workspace.Lookup(name)
		switch {
		case err != nil:
			return "", repo.Unreadable(path, err)
		case presence == repo.Outside:
			return "", fmt.Errorf("%s is %w", path, ErrOutside)
		case presence != repo.Missing:
			return name, nil
		}
		escapes = false
	}
	if escapes {
		return "", fmt.Errorf("%s is %w", path, ErrOutside)
	}
	return "", fmt.Errorf("%s: no such file or folder", path)
}

// nameOf also knows the repository by way of a symbolic link to it, or to a folder above it.
func (e *Engine) nameOf(abs string) (string, bool) {
	abs = filepath.Clean(abs)
	if name, inside := e.Workspace.Name(abs); inside {
		return name, true
	}
	for dir := abs; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if linked, err := filepath.EvalSymlinks(dir); err == nil && linked == e.Workspace.Top {
			return e.Workspace.Name(filepath.Join(linked, abs[len(dir):]))
		}
	}
	return "", false
}
