package check

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sync/atomic"

	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Scan checks the named files and folders, and the documents of their projects. It fails only on a bad configuration.
func (c *Checker) Scan(names []string) (*Result, error) {
	selection, err := discover.ForScan.Select(c.workspace, names)
	if err != nil {
		return nil, err
	}
	result, err := c.Files(selection.Files)
	if err != nil {
		return nil, err
	}
	result.Skipped = selection.Skipped
	result.Unreadable = append(result.Unreadable, selection.Unreadable...)
	if git := c.workspace.Git; git != nil && git.TooOld() != nil {
		result.Unreadable = append(result.Unreadable, git.TooOld())
	}
	c.checkCorpora(result)
	result.Finish()
	return result, nil
}

// Files checks the references in exactly these files, which are sorted. The result needs Finish.
func (c *Checker) Files(names []string) (*Result, error) {
	results := make([]*Result, len(names))
	var done, read atomic.Int64
	err := c.workspace.ReadEach(names, func(i int, file *source.File, err error) error {
		if c.options.Progress != nil {
			defer c.options.Progress(int(done.Add(1)), len(names))
		}
		switch {
		case err == nil:
			read.Add(1)
			results[i], err = c.File(file)
			return err
		case repo.IsFailure(err):
			results[i] = &Result{Unreadable: []error{err}}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	projects, err := c.projectsOf(names)
	all := &Result{FilesRead: int(read.Load()), Projects: projects}
	all.Add(slices.DeleteFunc(results, func(result *Result) bool { return result == nil })...)
	return all, err
}

func (c *Checker) projectsOf(names []string) ([]*project.Project, error) {
	projects, last := map[*project.Project]bool{}, ""
	for _, name := range names {
		if dir := path.Dir(name); dir != last {
			in, err := c.workspace.ProjectAt(dir)
			if err != nil {
				return nil, err
			}
			projects[in], last = true, dir
		}
	}
	return slices.SortedFunc(maps.Keys(projects), func(a, b *project.Project) int { return cmp.Compare(a.Root, b.Root) }), nil
}

// Documents applies the rules about the documents of some projects, as Scan does. The result needs Finish.
func (c *Checker) Documents(projects []*project.Project) *Result {
	result := &Result{Projects: projects}
	c.checkCorpora(result)
	return result
}
