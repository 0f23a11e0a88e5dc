package engine

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/numbers"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
)

// Collisions is the numbers that several documents claim, over all branches.
type Collisions struct {
	List []numbers.Collision
	// Branches counts those that were read.
	Branches int
	// Trunk and Minted, the count of numbers taken since it, are set by MintedCollisions.
	Trunk  string
	Minted int
}

// Collisions surveys every series of the project in the input's folder, and of those below it.
func (e *Engine) Collisions() (*Collisions, error) {
	clone, surveys, err := e.surveys()
	if err != nil {
		return nil, err
	}
	all := &Collisions{Branches: clone.Branches()}
	for _, survey := range surveys {
		collisions, err := survey.Collisions()
		if err != nil {
			return nil, err
		}
		all.List = append(all.List, collisions...)
	}
	return all, nil
}

// MintedCollisions is Collisions for the numbers that this branch has taken since it left trunk, which may be nil for the usual one.
func (e *Engine) MintedCollisions(trunk *string) (*Collisions, error) {
	clone, surveys, err := e.surveys()
	if err != nil {
		return nil, err
	}
	all := &Collisions{Branches: clone.Branches()}
	if trunk != nil {
		all.Trunk = *trunk
	} else {
		all.Trunk, err = clone.Trunk()
	}
	if err != nil {
		return nil, err
	}
	base, err := e.Workspace.Git.ForkPoint(all.Trunk)
	if err != nil {
		return nil, err
	}
	for _, survey := range surveys {
		minted, collisions, err := survey.MintedCollisions(all.Trunk, base)
		if err != nil {
			return nil, err
		}
		all.Minted += minted
		all.List = append(all.List, collisions...)
	}
	return all, nil
}

// NextNumber returns the number that a new document of a series should take. The series may be left empty.
func (e *Engine) NextNumber(series string) (string, error) {
	clone, err := e.clone()
	if err != nil {
		return "", err
	}
	in, err := e.Project()
	if err != nil {
		return "", err
	}
	return clone.Next(in, e.Names[0], strings.ToUpper(series))
}

func (e *Engine) clone() (*numbers.Clone, error) {
	if err := e.needGit("numbers"); err != nil {
		return nil, err
	}
	return numbers.Open(e.Workspace.Git)
}

func (e *Engine) surveys() (*numbers.Clone, []*numbers.Survey, error) {
	clone, err := e.clone()
	if err != nil {
		return nil, nil, err
	}
	projects, err := e.projectsBelow()
	if err != nil {
		return nil, nil, err
	}
	var surveys []*numbers.Survey
	done := map[*corpus.Series]bool{}
	for _, in := range projects {
		for _, name := range in.SeriesNames() {
			if done[in.Series(name)] {
				continue
			}
			done[in.Series(name)] = true
			survey, err := clone.Survey(in, name)
			if err != nil {
				return nil, nil, err
			}
			surveys = append(surveys, survey)
		}
	}
	return clone, surveys, nil
}

// projectsBelow returns the project of the input's folder and those in it, outer before inner.
func (e *Engine) projectsBelow() ([]*project.Project, error) {
	selection, err := discover.ForScan.Select(e.Workspace, e.Names)
	if err != nil {
		return nil, err
	}
	dirs := map[string]bool{e.Names[0]: true}
	for _, name := range selection.Files {
		dirs[path.Dir(name)] = true
	}
	var projects []*project.Project
	for _, dir := range slices.SortedFunc(maps.Keys(dirs), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
		in, err := e.Workspace.ProjectAt(dir)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(projects, in) {
			projects = append(projects, in)
		}
	}
	return projects, nil
}
