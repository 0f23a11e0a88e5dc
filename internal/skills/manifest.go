package skills

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
)

// checkManifest settles the mirrors, the enumerations and the bare numbers, by rule or through a judge.
func (l *linter) checkManifest() error {
	mirrors, err := openRows(l, l.settings.Mirrors, func(m config.Mirror) config.Row { return m.Row }, openMirror)
	if err != nil {
		return err
	}
	enumerations, err := openRows(l, l.settings.Enumerations, func(e config.Enumeration) config.Row { return e.Row }, openEnumeration)
	if err != nil {
		return err
	}
	l.checkExemplars()
	if l.Judge != nil {
		l.consult(mirrors, enumerations)
		return nil
	}
	for _, m := range mirrors {
		entries, stale := m.compare()
		l.verdict.add(entries...)
		if stale != "" {
			l.noteStale(m.Row, stale)
		}
	}
	for _, e := range enumerations {
		l.verdict.add(e.gaps()...)
	}
	l.verdict.add(l.residue...)
	return nil
}

// staleError says that a row of the manifest names something that is gone.
type staleError string

func (e staleError) Error() string { return string(e) }

// openRows returns the rows about the linted trees whose sites resolve, and reports those that are stale.
func openRows[Written, Opened any](l *linter, rows []Written, rowOf func(Written) config.Row, open func(*tree, Written) (Opened, error)) ([]Opened, error) {
	var all []Opened
	for _, row := range rows {
		t := l.treeOf(rowOf(row))
		if t == nil {
			continue
		}
		opened, err := open(t, row)
		switch stale, isStale := errors.AsType[staleError](err); {
		case isStale:
			l.noteStale(rowOf(row), stale)
		case err != nil:
			return nil, err
		default:
			all = append(all, opened)
		}
	}
	return all, nil
}

func (l *linter) noteStale(row config.Row, problem staleError) {
	place := source.FileStart(path.Join(l.settings.Dir, config.FileName))
	place.Line, place.EndLine = row.Line, row.Line
	l.verdict.add(Entry{Class: StaleManifest, Place: place, Message: row.ID + ": " + string(problem)})
}

// treeOf returns the linted tree that a row is about, and counts the row. It returns nil for any other row.
func (l *linter) treeOf(row config.Row) *tree {
	root := string(row.Root)
	if found, _ := l.repository.Lookup(path.Join(root, skillFile)); found != repo.File {
		l.noteStale(row, staleError("there is no skill in "+root))
		return nil
	}
	root = l.repository.RealName(root)
	for _, t := range l.catalog.linted {
		if t.standsFor == root {
			l.verdict.Checked.ManifestPairs++
			return t
		}
	}
	return nil
}

// site is the part of a page that the manifest names.
type site struct {
	written string
	page    *page
	extent  source.Span
}

// pageOf reads a file that the manifest names. It may be any Markdown file in the repository.
func (t *tree) pageOf(name string) (*page, error) {
	if short := path.Join(referencesDir, name); t.has(short) && !t.repository.Has(path.Join(t.dir, name)) {
		name = short
	}
	if found, err := t.repository.Lookup(path.Join(t.dir, name)); found != repo.File && err == nil {
		return nil, staleError("there is no " + path.Join(t.dir, name))
	}
	return t.page(path.Clean(name))
}

// siteOf resolves "file.md § Key", "§ Key" or "file.md".
func (t *tree) siteOf(written string) (site, error) {
	file, key, keyed := strings.Cut(written, sectionref.Sign)
	anchors := t.index
	file = strings.Trim(file, " `")
	if file != "" {
		p, err := t.pageOf(file)
		if err != nil {
			return site{}, err
		}
		if !keyed {
			return site{written, p, source.Span{End: len(p.prose)}}, nil
		}
		anchors = p.index
	}
	found := anchors().find(key)
	if found == nil {
		return site{}, staleError(fmt.Sprintf("%s matches no heading or bold label", written))
	}
	return site{written, found.page, found.extent}, nil
}

func (t *treeLint) isExemplar(p *page, offset int) bool {
	return slices.ContainsFunc(t.settings.Exemplars, func(e config.Exemplar) bool {
		return t.isFileOf(e, t.tree, p.name) && strings.Contains(p.text(p.lineAround(offset)), e.Contains)
	})
}

func (l *linter) isFileOf(e config.Exemplar, t *tree, name string) bool {
	return string(e.File) == name || path.Join(l.settings.Dir, string(e.File)) == path.Join(t.standsFor, name)
}

// checkExemplars looks in the trees that are not linted too, since an exemplar does not say which it belongs to.
func (l *linter) checkExemplars() {
	trees := slices.Concat(l.catalog.linted, l.catalog.peers, l.catalog.others)
	for _, e := range l.settings.Exemplars {
		holds := func(t *tree) bool {
			return slices.ContainsFunc(t.names, func(name string) bool {
				if !l.isFileOf(e, t, name) {
					return false
				}
				p, err := t.page(name)
				return err == nil && strings.Contains(p.prose, e.Contains)
			})
		}
		if !slices.ContainsFunc(trees, holds) {
			l.noteStale(config.Row{Line: e.Line, ID: "exemplar"}, staleError(fmt.Sprintf("no %s contains %q", e.File, e.Contains)))
		}
	}
}
