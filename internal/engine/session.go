package engine

import (
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Session keeps the findings of one folder up to date as its files change. Between updates it holds no file's text.
// Its paths are absolute, with symbolic links resolved. It is not safe for concurrent use, and must be closed.
//
// @ref LLP 0001#sessions [implements]: a change of text checks that file and its citers again, and any other change checks everything
type Session struct {
	// Dir is the folder that is checked.
	Dir string

	ctx      context.Context
	backends []attach.Backend
	// index is nil before the first check, and after one that has failed.
	index *index
}

// Update is what a session's latest check has changed.
type Update struct {
	// Files are those whose findings may differ.
	Files []string
	// Whole is set if everything was checked. Folders then holds all the folders in which a change matters, and otherwise the new ones.
	Whole   bool
	Folders []string
	// Unreadable holds what could not be read.
	Unreadable []error
}

// NewSession returns a session that has checked nothing yet. Its processes end when ctx does.
func NewSession(ctx context.Context, dir string, backends []attach.Backend) *Session {
	return &Session{Dir: dir, ctx: ctx, backends: backends}
}

// Close ends the session's processes and forgets its findings.
func (s *Session) Close() {
	if s.index != nil {
		s.index.repository.Close()
		s.index = nil
	}
}

// Failed reports whether the session has no findings to give, because its last check failed or it has made none.
func (s *Session) Failed() bool { return s.index == nil }

// Update takes in the files and folders that have changed, on disk or in the overlay. After an error there are no findings.
func (s *Session) Update(overlay repo.Overlay, changed []string) (Update, error) {
	if s.index == nil {
		return s.Rescan(overlay)
	}
	e := s.engine(overlay)
	update, err := s.index.update(e, changed)
	if err == nil {
		return update, nil
	}
	// A file that is there before a scan, and that the scan does not read, need cause no other.
	present := regularFiles(e.Workspace, changed)
	update, err = s.Rescan(overlay)
	if err == nil {
		s.index.passedOver = present
	}
	return update, err
}

// Rescan checks everything.
func (s *Session) Rescan(overlay repo.Overlay) (Update, error) {
	before := s.Faulty()
	s.Close()
	e, err := Open(s.ctx, Input{Dir: s.Dir, Overlay: overlay, Backends: s.backends})
	if err != nil {
		return Update{Files: before}, err
	}
	built := newIndex(e)
	update, err := built.scan(e)
	if err != nil {
		e.Close()
		return Update{Files: before}, err
	}
	s.index = built
	update.Files = slices.Concat(before, s.Faulty())
	return update, nil
}

// engine returns one that shares the session's git process, and so is not to be closed.
func (s *Session) engine(overlay repo.Overlay) *Engine {
	repository := s.index.repository.Afresh(s.ctx)
	repository.Cover(overlay)
	return &Engine{Workspace: project.NewWorkspace(repository), Names: []string{s.index.root}, input: Input{Backends: s.backends}}
}

// Faulty returns the files that have findings.
func (s *Session) Faulty() (files []string) {
	if s.index == nil {
		return nil
	}
	for _, findings := range s.index.findings {
		for name := range findings {
			files = append(files, s.index.repository.Abs(name))
		}
	}
	return files
}

// Findings returns those of one file, in order.
func (s *Session) Findings(file string) (findings []*check.Finding) {
	if s.index == nil {
		return nil
	}
	name, _ := s.index.repository.Name(file)
	for _, byFile := range s.index.findings {
		findings = append(findings, byFile[name]...)
	}
	check.SortFindings(findings)
	return findings
}

// Covers reports whether a file lies in the session's folder, and in no other repository inside it.
func (s *Session) Covers(file string) bool {
	relative, inside := source.Below(s.Dir, file)
	if !inside {
		return false
	}
	if s.index == nil || s.index.repository.Git == nil {
		return true
	}
	for dir := filepath.Dir(relative); dir != "."; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(s.Dir, dir, ".git")); err == nil {
			return false
		}
	}
	return true
}

// IsSetting reports whether a file says what is checked, or how.
func IsSetting(file string) bool {
	return slices.Contains([]string{config.FileName, config.MisspeltName, ".gitignore"}, filepath.Base(file))
}

// ErrNoProject is returned for a folder that has neither documents nor a configuration in or above it.
var ErrNoProject = errors.New("not in a project")

// ProjectRoot returns the absolute root of the project that a folder lies in.
func ProjectRoot(ctx context.Context, dir string) (string, error) {
	e, err := Open(ctx, Input{Dir: dir})
	if err != nil {
		return "", err
	}
	defer e.Close()
	in, err := e.Project()
	if err != nil {
		return "", err
	}
	if !e.isProject(in) {
		return "", ErrNoProject
	}
	return e.Workspace.Abs(in.Root), nil
}

func (e *Engine) isProject(in *project.Project) bool {
	return len(in.Documents()) > 0 || e.Workspace.Has(path.Join(in.Root, config.FileName))
}

func sortedKeys(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
