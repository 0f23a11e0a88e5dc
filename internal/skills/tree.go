package skills

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/repo"
)

const (
	skillFile     = "SKILL.md"
	referencesDir = "references"
)

// tree is one skill's folder. Its files are read when they are first needed.
type tree struct {
	repository *repo.Repository
	// dir is a real path. standsFor is the root whose manifest rows apply: dir, or the root that it shadows.
	dir, standsFor string
	// names are SKILL.md and references/*.md.
	names []string

	loaded memo.Fallible[string, *page]
	pages  func() ([]*page, error)
	index  func() *index
}

// shapeError says that a folder is not a skill tree.
type shapeError struct{ problem, dir string }

func (e *shapeError) Error() string { return e.problem + ": " + e.dir }

func openTree(repository *repo.Repository, dir string) (*tree, error) {
	if found, err := repository.Lookup(path.Join(dir, skillFile)); found != repo.File {
		return nil, cmp.Or[error](repo.Unreadable(dir, err), &shapeError{"target root missing", dir})
	}
	dir = repository.RealName(dir)
	t := &tree{repository: repository, dir: dir, standsFor: dir, names: []string{skillFile}}
	entries, err := repository.Entries(path.Join(dir, referencesDir))
	if err != nil && !repo.IsAbsent(err) {
		return nil, repo.Unreadable(path.Join(dir, referencesDir), err)
	}
	for _, entry := range entries {
		if name := entry.Name(); path.Ext(name) == ".md" && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			t.names = append(t.names, path.Join(referencesDir, name))
		}
	}
	if len(t.names) == 1 {
		return nil, &shapeError{"target root has no references/*.md", dir}
	}
	t.pages = sync.OnceValues(t.readAll)
	t.index = sync.OnceValue(func() *index {
		pages, _ := t.pages() // whoever asked for the tree has seen the error
		var anchors []*anchor
		for _, p := range pages {
			anchors = append(anchors, p.index().anchors...)
		}
		return newIndex(anchors)
	})
	return t, nil
}

// name is what other skills call this one.
func (t *tree) name() string {
	if t.dir == "." {
		return path.Base(strings.ReplaceAll(t.repository.Top, `\`, "/"))
	}
	return path.Base(t.dir)
}

// page reads a file, named relative to the tree's folder.
func (t *tree) page(name string) (*page, error) {
	return t.loaded.Get(name, func() (*page, error) {
		file, err := t.repository.Read(path.Join(t.dir, name))
		if err != nil {
			return nil, err
		}
		// A legacy encoding writes § as another byte, which would hide every reference.
		if !utf8.Valid(file.Text) {
			return nil, repo.Unreadable(file.Path, errors.New("not UTF-8; save it as UTF-8"))
		}
		p := newPage(name, file.Path, file.Text)
		return p, repo.Unreadable(file.Path, p.Refused)
	})
}

func (t *tree) readAll() ([]*page, error) {
	pages := make([]*page, len(t.names))
	err := parallel.Each(len(pages), func(i int) (err error) {
		pages[i], err = t.page(t.names[i])
		if err == nil {
			pages[i].index()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return pages, nil
}
