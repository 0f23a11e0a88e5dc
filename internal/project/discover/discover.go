// Package discover decides which files a scan reads.
package discover

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

// Selection is the files to read, sorted.
type Selection struct {
	Files []string
	// Skipped holds the folders that were passed over by name although git does not ignore them.
	Skipped []string
	// Unreadable holds the folders that could not be listed.
	Unreadable []error
}

var (
	alwaysSkipped = []string{".git", "node_modules", "testdata", ".venv", "__pycache__"}
	// These are build output beside a manifest, and ordinary names anywhere else.
	skippedAtRoots = []string{"build", "dist", "target", "vendor"}
	manifests      = []string{
		"go.mod", "package.json", "deno.json", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml",
		"build.gradle", "build.gradle.kts", "build.sbt", "composer.json", "Gemfile", "Package.swift",
		"build.zig", "mix.exs", "pubspec.yaml",
	}
)

// Purpose is what files are selected for.
type Purpose int

// The purposes.
const (
	// ForScan passes over what looks like build output.
	ForScan Purpose = iota
	// ForPackages does not, since a Go host that is given a package named "build" knows it to be source.
	ForPackages
)

// Select lists the files under the named files and folders. It fails on a bad configuration.
//
// @ref LLP 0003#which-files-are-read [implements]: git decides what is ignored; a named path is always read
func (p Purpose) Select(workspace *project.Workspace, names []string) (*Selection, error) {
	s := &selector{purpose: p, workspace: workspace, skipped: map[string]bool{}, unreadable: map[string]error{}}
	for _, name := range names {
		if info, err := workspace.Storage.Stat(name); err != nil || !info.IsDir() {
			s.files = append(s.files, name)
			continue
		}
		s.start, s.folders = name, map[string]*folder{}
		s.addAll(s.candidates())
	}
	if s.err != nil {
		return nil, s.err
	}
	slices.Sort(s.files)
	selection := &Selection{Files: slices.Compact(s.files), Skipped: slices.Sorted(maps.Keys(s.skipped))}
	for _, dir := range slices.Sorted(maps.Keys(s.unreadable)) {
		selection.Unreadable = append(selection.Unreadable, repo.Unreadable(dir, s.unreadable[dir]))
	}
	return selection, nil
}

// Among keeps those of the given files that a scan of the folder start would read, if git listed them.
func (p Purpose) Among(workspace *project.Workspace, start string, files []string) ([]string, error) {
	s := &selector{purpose: p, workspace: workspace, skipped: map[string]bool{}, unreadable: map[string]error{}, start: start, folders: map[string]*folder{}}
	s.addAll(files)
	return s.files, s.err
}

type selector struct {
	purpose   Purpose
	workspace *project.Workspace
	// start is the named folder being listed; nothing that applies to it as a whole applies to the scan.
	start   string
	folders map[string]*folder

	files      []string
	skipped    map[string]bool
	unreadable map[string]error
	err        error
}

// folder is the verdict on one folder. A closed folder is nil.
type folder struct {
	project *project.Project
	// skippedBy is the folder at or above this one that is skipped by name, if any. Only included files are read there.
	skippedBy string
}

func (s *selector) candidates() []string {
	if s.workspace.Git != nil {
		files, err := s.gitFiles()
		if err != nil {
			return append(s.walk(), s.tracked()...)
		}
		if len(files) > 0 {
			return files
		}
	}
	// Git lists nothing in a folder that it ignores, but the user has named this one.
	return s.walk()
}

// gitFiles lists folders while git does, since each one that holds a file must be listed and a core is idle meanwhile.
func (s *selector) gitFiles() ([]string, error) {
	var answered atomic.Bool
	var listing sync.WaitGroup
	defer listing.Wait()
	defer answered.Store(true)
	listing.Go(func() {
		for queue := []string{s.start}; len(queue) > 0 && !answered.Load(); queue = queue[1:] {
			// A failure is kept, and reported if git lists a file there.
			entries, _ := s.workspace.Entries(queue[0])
			for _, entry := range entries {
				if entry.IsDir() && !slices.Contains(alwaysSkipped, entry.Name()) && !slices.Contains(skippedAtRoots, entry.Name()) {
					queue = append(queue, path.Join(queue[0], entry.Name()))
				}
			}
		}
	})
	return s.workspace.Files(s.start)
}

func (s *selector) addAll(files []string) {
	for _, name := range files {
		in := s.folder(path.Dir(name))
		if in == nil || s.excluded(in.project.Config, name) {
			continue
		}
		if in.skippedBy != "" && !in.project.Config.Include.Cover(name) {
			continue
		}
		// A link's target is read under its own name if it is in the repository, and not at all otherwise.
		if entry := s.entry(name); entry != nil && entry.Type().IsRegular() && !strings.HasSuffix(name, "/") {
			s.files = append(s.files, name)
		}
	}
}

func (s *selector) excluded(settings *config.Config, name string) bool {
	return slices.ContainsFunc(settings.Exclude, func(glob config.Glob) bool { return glob.Matches(name) && !glob.Covers(s.start) })
}

func (s *selector) folder(dir string) *folder {
	verdict, judged := s.folders[dir]
	if !judged {
		verdict = s.judge(dir)
		s.folders[dir] = verdict
	}
	return verdict
}

func (s *selector) judge(dir string) *folder {
	verdict := &folder{}
	if dir != s.start {
		parent := s.folder(path.Dir(dir))
		if parent == nil || s.excluded(parent.project.Config, dir) {
			return nil
		}
		if entry := s.entry(dir); entry == nil || !entry.IsDir() || entry.Name() == ".git" {
			return nil
		}
		include := parent.project.Config.Include
		verdict.skippedBy = parent.skippedBy
		if s.skippedByName(dir, parent.project) {
			if !include.ReachInto(dir) {
				s.skipped[dir] = true
				return nil
			}
			verdict.skippedBy = dir
		}
	}
	in, err := s.workspace.ProjectAt(dir)
	if err != nil {
		s.err = err
		return nil
	}
	verdict.project = in
	return verdict
}

func (s *selector) skippedByName(dir string, around *project.Project) bool {
	name, parent := path.Base(dir), path.Dir(dir)
	if !slices.Contains(skippedAtRoots, name) || s.purpose == ForPackages && name != "vendor" {
		return slices.Contains(alwaysSkipped, name)
	}
	return parent == around.Root || slices.ContainsFunc(manifests, func(manifest string) bool {
		return s.workspace.Has(path.Join(parent, manifest))
	})
}
