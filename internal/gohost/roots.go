package gohost

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/refcheck/ref-check/internal/source"
)

// realPath returns an absolute path with no symbolic link in it.
func realPath(given string) (string, error) {
	absolute, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// nearest returns the nearest folder at or above dir that has a file of this name, or else dir and false.
func nearest(dir, name string) (string, bool) {
	for at := dir; ; at = filepath.Dir(at) {
		if info, err := os.Stat(filepath.Join(at, name)); err == nil && !info.IsDir() {
			return at, true
		}
		if at == filepath.Dir(at) {
			return dir, false
		}
	}
}

func moduleRoot(dir string) (string, bool) { return nearest(dir, "go.mod") }

// LinkedIn reports whether a symbolic link makes the go command take dir for a part of some other module than its own.
func LinkedIn(dir string) bool {
	seen, _ := moduleRoot(dir)
	seen, seenErr := realPath(seen)
	dir, err := realPath(dir)
	own, _ := moduleRoot(dir)
	return err != nil || seenErr != nil || seen != own
}

// roots returns the real root of each main module of a go command run in this folder,
// and of each module that a package path among args leads into.
func roots(args []string) ([]string, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	used, err := workspaceModules(workDir)
	if err != nil {
		return nil, err
	}
	main, _ := moduleRoot(workDir)
	var found []string
	for _, place := range slices.Concat(used, args, []string{main, workDir}) {
		if dir, isFile := folderOf(place); dir != "" {
			// Outside any module, the go command takes files but not folders.
			if root, inModule := moduleRoot(dir); inModule || isFile {
				found = append(found, root)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// folderOf returns the real folder that a package pattern or Go file starts from, and "" for any other argument.
func folderOf(arg string) (dir string, isFile bool) {
	if info, err := os.Stat(arg); err != nil || !info.IsDir() {
		prefix, _, isPattern := strings.Cut(arg, "...")
		isFile = !isPattern
		if isFile && filepath.Ext(arg) != ".go" {
			return "", false
		}
		arg = filepath.Dir(prefix)
	}
	dir, err := realPath(arg)
	if err != nil {
		return "", false
	}
	return dir, isFile
}

// workspaceModules lists the folders that the go.work in force uses.
func workspaceModules(workDir string) ([]string, error) {
	name := os.Getenv("GOWORK")
	switch name {
	case "off":
		return nil, nil
	case "", "auto":
		dir, found := nearest(workDir, "go.work")
		if !found {
			return nil, nil
		}
		name = filepath.Join(dir, "go.work")
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(name, text, nil)
	if err != nil {
		return nil, err
	}
	dirs := make([]string, len(work.Use))
	for i, use := range work.Use {
		dirs[i] = source.PathFrom(filepath.Dir(name), use.Path)
	}
	return dirs, nil
}
