package numbers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

// Clone is a clone that has every branch.
type Clone struct {
	workTree *git.WorkTree
	branches []git.Branch
	trees    memo.Fallible[git.ObjectID, []git.TreeEntry]
}

// Open lists the branches. It refuses a clone that lacks some, where a taken number would seem free.
func Open(workTree *git.WorkTree) (*Clone, error) {
	var gap *git.Gap
	var gapErr error
	var probing sync.WaitGroup
	probing.Go(func() { gap, gapErr = workTree.Gap() })
	branches, err := workTree.Branches()
	probing.Wait()
	if gap != nil {
		return nil, fmt.Errorf("numbers on other branches cannot be seen: %w", gap)
	}
	return &Clone{workTree: workTree, branches: branches}, cmp.Or(gapErr, err)
}

// Branches counts the local and the remote-tracking branches.
func (c *Clone) Branches() int { return len(c.branches) }

// head returns the commit that the working tree is on.
func (c *Clone) head() (git.ObjectID, error) {
	if i := slices.IndexFunc(c.branches, func(branch git.Branch) bool { return branch.Current }); i >= 0 {
		return c.branches[i].Commit, nil
	}
	return c.workTree.Commit("HEAD")
}

// Trunk returns the branch that others are merged into.
func (c *Clone) Trunk() (string, error) {
	var names []string
	for _, branch := range c.branches {
		if branch.Default {
			names = append(names, branch.Name)
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, "origin/") }); i > 0 {
		names = names[i:]
	}
	for _, name := range append(names, "origin/main", "origin/master", "main", "master") {
		if slices.ContainsFunc(c.branches, func(branch git.Branch) bool { return branch.Name == name }) {
			return name, nil
		}
	}
	return "", errors.New("cannot tell which branch this one will be merged into; name it with --base")
}

// ownCopies lists the current branch and its namesakes on remotes, other than trunk. The working tree supersedes them.
func (c *Clone) ownCopies(trunk string) (names []string) {
	current := slices.IndexFunc(c.branches, func(branch git.Branch) bool { return branch.Current })
	for _, branch := range c.branches {
		_, unqualified, _ := strings.Cut(branch.Name, "/")
		if branch.Current || branch.Remote && current >= 0 && unqualified == c.branches[current].Name && branch.Name != trunk {
			names = append(names, branch.Name)
		}
	}
	return names
}

// Survey surveys one of the series that a project can cite.
func (c *Clone) Survey(in *project.Project, name string) (*Survey, error) {
	series := in.Series(name)
	s := &Survey{
		Clone: c, Series: name, series: series, folders: series.Folders,
		places:   []*place{{WorkingTree, "", series.Documents}},
		listings: map[string][]*corpus.Document{}, byName: map[string]*corpus.Document{},
	}
	// A folder that is not here may be on another branch. Those of the projects around belong to other series.
	for _, folder := range in.Sought(name) {
		if !slices.Contains(s.folders, folder) && (len(series.Documents) == 0 || repo.Within(in.Root, folder)) {
			s.folders = append(slices.Clip(s.folders), folder)
		}
	}
	for _, branch := range c.branches {
		on, err := s.placeAt(branch.Name, branch.Commit)
		if err != nil {
			return nil, err
		}
		s.places = append(s.places, on)
	}
	return s, series.Err
}
