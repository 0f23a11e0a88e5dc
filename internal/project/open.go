package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Open finds the repository that holds paths, and returns their names in it.
// Relative paths start at workDir, which is absolute; with no paths, workDir itself is meant.
func Open(ctx context.Context, workDir string, paths ...string) (*Workspace, []string, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	workDir, err := filepath.EvalSymlinks(workDir)
	if err != nil {
		return nil, nil, err
	}
	resolved := make([]string, len(paths))
	common := ""
	for i, given := range paths {
		path, dir, err := resolvePath(workDir, given)
		if err != nil {
			return nil, nil, err
		}
		resolved[i] = path
		common = commonFolder(common, dir)
	}
	top, inGit := findTop(ctx, common, workDir)
	repository, err := repo.Open(ctx, top, inGit)
	if err != nil {
		return nil, nil, err
	}
	names := make([]string, len(paths))
	for i, path := range resolved {
		name, inside := repository.Name(path)
		if !inside {
			repository.Close()
			return nil, nil, fmt.Errorf("%s and %s are on different drives; check one at a time", paths[0], paths[i])
		}
		names[i] = name
	}
	return NewWorkspace(repository), names, nil
}

// resolvePath returns the real path of what the user named, and the folder that is or holds it.
func resolvePath(workDir, given string) (path, dir string, err error) {
	path = source.PathFrom(workDir, given)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || given == "" {
		return "", "", fmt.Errorf("%s: no such file or folder", given)
	}
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", "", repo.Unreadable(given, err)
	}
	if info.IsDir() {
		return path, path, nil
	}
	return path, filepath.Dir(path), nil
}

func commonFolder(common, dir string) string {
	if common == "" {
		return dir
	}
	for !contains(common, dir) && common != filepath.Dir(common) {
		common = filepath.Dir(common)
	}
	return common
}

func contains(folder, path string) bool {
	_, inside := source.Below(folder, path)
	return inside
}

// findTop returns the top of git's work tree or, outside git, the project root above dir.
// It looks for ".git" itself, which saves a process and works where git would refuse to answer.
func findTop(ctx context.Context, dir, workDir string) (top string, inGit bool) {
	// The climb for a root ends at the first one with documents, since nested roots inherit from it.
	root, complete := "", false
	for at := dir; ; at = filepath.Dir(at) {
		if exists(at, ".git") {
			// A project in a folder that the repository around it ignores is not a part of that repository.
			if standalone := standaloneFolder(ctx, at, root, dir); standalone != "" {
				return standalone, false
			}
			return at, true
		}
		if !complete {
			complete = hasDocuments(ctx, at)
			if complete || exists(at, config.FileName) {
				root = at
			}
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	switch {
	case root != "":
		return root, false
	case contains(workDir, dir):
		return workDir, false
	}
	return dir, false
}

func standaloneFolder(ctx context.Context, top, root, dir string) string {
	if root == "" && dir != top && !exists(top, config.FileName) && !exists(top, LLPFolder) {
		root = dir
	}
	if root == "" {
		return ""
	}
	around := git.Open(ctx, top)
	defer around.Close()
	if ignored, _ := around.Ignores(source.Relative(top, root)); ignored {
		return root
	}
	return ""
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func hasDocuments(ctx context.Context, dir string) bool {
	if !exists(dir, LLPFolder) {
		return false
	}
	repository, err := repo.Open(ctx, dir, false)
	if err != nil {
		return false
	}
	defer repository.Close()
	return holdsDocuments(repository, ".")
}
