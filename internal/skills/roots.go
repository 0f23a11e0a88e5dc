package skills

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/repo"
)

// Homes are the folders in which skills are looked for.
var Homes = []string{"skills", ".claude/skills"}

// forest is the trees of one run.
type forest struct {
	linted []*tree
	// peers are the trees that were asked for together, and others those that only a reference naming them reaches.
	peers, others []*tree
	// known holds the name of every skill nearby, whether or not it has the shape of a tree.
	known    map[string]bool
	searched map[string]bool
	byName   map[string][]*tree
}

func (l *linter) plant(options Options) (*forest, error) {
	f := &forest{known: map[string]bool{}, searched: map[string]bool{}, byName: map[string][]*tree{}}
	named, err := openTrees(l.repository, options.Roots)
	if err != nil {
		return nil, err
	}
	if options.Target == nil {
		for _, t := range named {
			l.readers.Go(func() { t.index() })
		}
	}
	usual, err := l.usualTrees(f, len(named) == 0 && options.Target == nil)
	if err != nil {
		return nil, err
	}
	if f.peers = named; len(named) == 0 {
		f.peers = usual
	}
	f.linted, f.others = f.peers, slices.Concat(usual, f.others)
	for _, t := range f.peers {
		// A neighbour that cannot be read is not loaded, which leaves references to it out of scope.
		neighbours, _ := f.treesIn(l.repository, path.Dir(t.dir))
		f.others = append(f.others, neighbours...)
	}
	if options.Target != nil {
		if err := f.narrowTo(options.Target); err != nil {
			return nil, err
		}
	}
	if len(f.linted) == 0 {
		return nil, fmt.Errorf("no skill tree in %s or %s", path.Join(l.settings.Dir, Homes[0]), path.Join(l.settings.Dir, Homes[1]))
	}
	f.others = distinct(slices.Concat(f.peers, f.others))[len(f.peers):]
	for _, t := range slices.Concat(f.peers, f.others) {
		f.byName[t.name()] = append(f.byName[t.name()], t)
	}
	return f, nil
}

// usualTrees returns the configured roots, or else those in the homes. Faults in them count only if they are to be linted.
func (l *linter) usualTrees(f *forest, linted bool) (trees []*tree, err error) {
	var failures []error
	for _, home := range Homes {
		found, err := f.treesIn(l.repository, path.Join(l.settings.Dir, home))
		f.others = append(f.others, found...)
		if len(l.settings.Roots) == 0 {
			trees = append(trees, slices.DeleteFunc(found, func(t *tree) bool { return l.exclude.Cover(t.dir) })...)
			failures = append(failures, err)
		}
	}
	for _, root := range l.settings.Roots {
		found, err := openTrees(l.repository, []string{string(root)})
		trees, failures = append(trees, found...), append(failures, err)
	}
	// A repository may be one skill.
	if len(trees)+len(l.settings.Roots) == 0 {
		trees, _ = openTrees(l.repository, []string{l.settings.Dir})
	}
	if linted {
		err = cmp.Or(failures...)
	}
	return distinct(trees), err
}

func openTrees(repository *repo.Repository, dirs []string) ([]*tree, error) {
	trees := make([]*tree, len(dirs))
	for i, dir := range dirs {
		var err error
		if trees[i], err = openTree(repository, dir); err != nil {
			return nil, err
		}
	}
	return distinct(trees), nil
}

func distinct(trees []*tree) []*tree {
	seen := map[string]bool{}
	return slices.DeleteFunc(trees, func(t *tree) bool {
		repeated := seen[t.dir]
		seen[t.dir] = true
		return repeated
	})
}

// treesIn returns the trees directly below a folder, the first time that it is asked.
func (f *forest) treesIn(repository *repo.Repository, home string) (trees []*tree, failure error) {
	if f.searched[home] {
		return nil, nil
	}
	f.searched[home] = true
	if found, err := repository.Lookup(home); found != repo.Folder {
		return nil, repo.Unreadable(home, err)
	}
	entries, err := repository.Entries(home)
	failure = repo.Unreadable(home, err)
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			continue
		}
		f.known[entry.Name()] = true
		if t, err := openTree(repository, path.Join(home, entry.Name())); err == nil {
			trees = append(trees, t)
		} else if _, misshapen := errors.AsType[*shapeError](err); !misshapen {
			failure = cmp.Or(failure, err)
		}
	}
	return trees, failure
}

// narrowTo lints the target alone, in place of any tree of its name.
func (f *forest) narrowTo(target *Target) error {
	t, err := openTree(target.Repository, target.Dir)
	if err != nil {
		return err
	}
	shadowed := func(other *tree) bool { return other.name() == t.name() }
	all := slices.Concat(f.peers, f.others)
	if i := slices.IndexFunc(all, shadowed); i >= 0 {
		t.standsFor = all[i].dir
	}
	f.linted = []*tree{t}
	f.peers, f.others = slices.DeleteFunc(slices.Clone(f.peers), shadowed), slices.DeleteFunc(slices.Clone(f.others), shadowed)
	return nil
}

// named returns the tree that from means by a name: itself, else the one beside it, else the first.
func (f *forest) named(name string, from *tree) (found *tree) {
	if name == from.name() {
		return from
	}
	for _, t := range f.byName[name] {
		if found == nil || path.Dir(t.dir) == path.Dir(from.standsFor) {
			found = t
		}
	}
	return found
}
