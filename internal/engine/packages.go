package engine

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// GoFile is a Go file and what is wrong in it.
type GoFile struct {
	*edit.File
	Findings []GoFinding
}

// GoFinding is a finding, and the edits of the saved bytes that mend it if it is a typo.
type GoFinding struct {
	*check.Finding
	Fix []source.Edit
}

// GoRequest asks for the Go files under the input's folder, as a host of go/analysis reports them.
type GoRequest struct {
	// Names are the files to check. Nil means all.
	Names []string
	Floor rule.Severity
	// Keep says which findings are wanted.
	Keep func(*check.Finding) bool
}

// CheckGo returns the files that have findings. It passes over what a scan of the folder would, but for build output,
// and fails on a bad configuration or a file that cannot be read.
func (e *Engine) CheckGo(request GoRequest) ([]*GoFile, error) {
	names, err := e.goFiles(request.Names)
	if err != nil {
		return nil, err
	}
	checker := check.New(e.Workspace, check.Options{Backends: e.input.Backends, Floor: request.Floor, DuplicatesAtCiters: true, KeepReferences: true})
	files := make([]*GoFile, len(names))
	err = parallel.Each(len(names), func(i int) error {
		file, err := e.checkGoFile(checker, names[i], request.Keep)
		// Asking git takes a process, so it waits until the answer matters.
		if file == nil && err == nil || request.Names != nil && e.ignores(names[i]) {
			return nil
		}
		files[i] = file
		return err
	})
	if err := cmp.Or(e.cancelled(), err); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(files, func(file *GoFile) bool { return file == nil }), nil
}

func (e *Engine) goFiles(given []string) ([]string, error) {
	if given != nil {
		return discover.ForPackages.Among(e.Workspace, e.Names[0], given)
	}
	selection, err := discover.ForPackages.Select(e.Workspace, e.Names)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(selection.Files, func(name string) bool { return path.Ext(name) != ".go" })
	return names, errors.Join(selection.Unreadable...)
}

// checkGoFile returns nil for a file with no findings.
func (e *Engine) checkGoFile(checker *check.Checker, name string, keep func(*check.Finding) bool) (*GoFile, error) {
	file, err := edit.Read(e.Workspace.Repository, name)
	if err != nil {
		return nil, err
	}
	result, err := checker.File(file.File)
	if result == nil {
		return nil, err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(found *check.Finding) bool { return !keep(found) })
	result.Finish()
	if len(result.Findings) == 0 || len(result.Unreadable) > 0 {
		return nil, errors.Join(result.Unreadable...)
	}
	faulty := &GoFile{File: file}
	fixer := fix.New(e.Workspace, result, e.input.Backends)
	for _, found := range check.Advised(result.Findings) {
		faulty.Findings = append(faulty.Findings, GoFinding{found, fixer.MendTypo(file, found)})
	}
	return faulty, nil
}

// ignores reports whether a scan of the input's folder would not even list a file.
func (e *Engine) ignores(name string) bool {
	if e.Workspace.Git != nil {
		if listed, _ := e.Workspace.Files(name); len(listed) > 0 {
			return false
		}
	}
	selection, err := discover.ForPackages.Select(e.Workspace, e.Names)
	return err == nil && !slices.Contains(selection.Files, name)
}
