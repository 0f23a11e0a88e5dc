package skills

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/repo"
)

// Homes are the folders in which skills are looked for.
var Homes = []string{"skills", ".claude/skills"}

// catalog is the trees of one run.
type catalog struct {
	linted []*tree
	// peers are the trees that were asked for together, and others those that only a reference naming them reaches.
	peers, others []*tree
	// known holds the name of every skill nearby, whether or not it has the shape of a tree.
	known    map[string]bool
	searched map[string]bool
	byName   map[string][]*tree
	// firstWithFile and peerIndex spare a reference a visit to every peer.
	firstWithFile map[string]*tree
	peerIndex     func() *peerIndex
}

func (l *linter) openCatalog() error {
	c := &catalog{known: map[string]bool{}, searched: map[string]bool{}, byName: map[string][]*tree{}, firstWithFile: map[string]*tree{}}
	named, err := openTrees(l.repository, l.roots)
	if err != nil {
		return err
	}
	if l.targetIn == nil {
		for _, t := range named {
			l.readers.Go(func() { t.index() })
		}
	}
	usual, err := l.usualTrees(c, len(named) == 0 && l.targetIn == nil)
	if err != nil {
		return err
	}
	c.peers = named
	if len(named) == 0 {
		c.peers = usual
	}
	c.linted, c.others = c.peers, slices.Concat(usual, c.others)
	for _, t := range c.peers {
		// A neighbour that cannot be read is not loaded, which leaves references to it out of scope.
		neighbours, _ := c.treesIn(l.repository, path.Dir(t.dir))
		c.others = append(c.others, neighbours...)
	}
	if l.targetIn != nil {
		if err := c.narrowTo(l.targetIn, l.targetDir); err != nil {
			return err
		}
	}
	if len(c.linted) == 0 {
		return fmt.Errorf("no skill tree in %s or %s", path.Join(l.settings.Dir, Homes[0]), path.Join(l.settings.Dir, Homes[1]))
	}
	c.others = distinct(slices.Concat(c.peers, c.others))[len(c.peers):]
	for _, t := range slices.Concat(c.peers, c.others) {
		c.byName[t.name()] = append(c.byName[t.name()], t)
	}
	for _, t := range c.peers {
		for _, name := range t.names {
			if c.firstWithFile[name] == nil {
				c.firstWithFile[name] = t
			}
		}
	}
	c.peerIndex = sync.OnceValue(func() *peerIndex { return newPeerIndex(c.peers) })
	l.catalog = c
	return nil
}

// usualTrees returns the configured roots, or else those in the homes. Faults in them count only if they are to be linted.
func (l *linter) usualTrees(c *catalog, linted bool) (trees []*tree, err error) {
	var failures []error
	for _, home := range Homes {
		found, err := c.treesIn(l.repository, path.Join(l.settings.Dir, home))
		c.others = append(c.others, found...)
		if len(l.settings.Roots) == 0 {
			trees = append(trees, slices.DeleteFunc(found, func(t *tree) bool { return l.exclude.Cover(t.dir) })...)
			failures = append(failures, err)
		}
	}
	for _, root := range l.settings.Roots {
		found, err := openTrees(l.repository, []string{string(root)})
		trees = append(trees, found...)
		failures = append(failures, err)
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
		trees[i], err = openTree(repository, dir)
		if err != nil {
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
func (c *catalog) treesIn(repository *repo.Repository, home string) (trees []*tree, failure error) {
	if c.searched[home] {
		return nil, nil
	}
	c.searched[home] = true
	if found, err := repository.Lookup(home); found != repo.Folder {
		return nil, repo.Unreadable(home, err)
	}
	entries, err := repository.Entries(home)
	failure = repo.Unreadable(home, err)
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			continue
		}
		c.known[entry.Name()] = true
		if t, err := openTree(repository, path.Join(home, entry.Name())); err == nil {
			trees = append(trees, t)
		} else if _, misshapen := errors.AsType[*shapeError](err); !misshapen {
			failure = cmp.Or(failure, err)
		}
	}
	return trees, failure
}

// narrowTo lints the target alone, in place of any tree of its name.
func (c *catalog) narrowTo(repository *repo.Repository, dir string) error {
	t, err := openTree(repository, dir)
	if err != nil {
		return err
	}
	shadowed := func(other *tree) bool { return other.name() == t.name() }
	all := slices.Concat(c.peers, c.others)
	if i := slices.IndexFunc(all, shadowed); i >= 0 {
		t.standsFor = all[i].dir
	}
	c.linted = []*tree{t}
	c.peers, c.others = slices.DeleteFunc(slices.Clone(c.peers), shadowed), slices.DeleteFunc(slices.Clone(c.others), shadowed)
	return nil
}

// named returns the tree that from means by a name: itself, else the one beside it, else the first.
func (c *catalog) named(name string, from *tree) (found *tree) {
	if name == from.name() {
		return from
	}
	for _, t := range c.byName[name] {
		if found == nil || path.Dir(t.dir) == path.Dir(from.standsFor) {
			found = t
		}
	}
	return found
}
