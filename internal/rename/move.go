package rename

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// moves holds the new name of each file or folder that moves.
type moves map[string]string

// after returns what a name becomes, by its own move or by that of the nearest folder around it.
func (m moves) after(name string) string {
	for at := name; len(m) > 0 && at != "." && at != "/"; at = path.Dir(at) {
		if to, moved := m[at]; moved {
			return to + name[len(at):]
		}
	}
	return name
}

func (m moves) ofFiles(all []string) (list []edit.Move) {
	for _, name := range all {
		if to := m.after(name); to != name {
			list = append(list, edit.Move{From: name, To: to})
		}
	}
	return list
}

// Move moves files and folders, which are still where they were. Names are relative to the repository's top.
func (r *Renamer) Move(list []edit.Move) (*Plan, error) {
	for _, move := range list {
		r.moves[path.Clean(move.From)] = path.Clean(move.To)
	}
	return r.planMoves()
}

func (r *Renamer) planMoves() (*Plan, error) {
	for _, from := range slices.Sorted(maps.Keys(r.moves)) {
		if err := r.mayMove(from, r.moves[from]); err != nil {
			return nil, err
		}
	}
	all, err := r.listFiles()
	if err != nil {
		return nil, err
	}
	moved := r.moves.ofFiles(all)
	if len(moved) == 0 {
		return nil, errors.New("there is no file to move that git does not ignore")
	}
	after, err := r.future(nil, moved)
	if err != nil {
		return nil, err
	}
	for _, move := range moved {
		if err := r.retitle(after, move.From); err != nil {
			return nil, err
		}
	}
	return r.plan()
}

func (r *Renamer) mayMove(from, to string) error {
	switch {
	case !r.workspace.Has(from):
		return fmt.Errorf("%s does not exist", from)
	case !filepath.IsLocal(to) || slices.Contains(strings.Split(strings.ToLower(to), "/"), ".git") || strings.ContainsFunc(to, unicode.IsControl):
		return fmt.Errorf("%q is not a path that a repository can hold", to)
	case r.workspace.Has(to) || r.workspace.NotCheckedOut(to):
		return fmt.Errorf("%s is taken", to)
	case repo.Within(from, to):
		return fmt.Errorf("%s cannot be moved into itself", from)
	}
	for dir := path.Dir(to); dir != "."; dir = path.Dir(dir) {
		if entry, _ := r.workspace.Entry(dir); entry != nil && !entry.IsDir() {
			return fmt.Errorf("%s is not a folder", dir)
		}
	}
	if r.workspace.IsIgnored(to) {
		return fmt.Errorf("git ignores %s, so a clone would lack it", to)
	}
	return nil
}

// listFiles returns, sorted, every file and symbolic link that is part of the repository.
func (r *Renamer) listFiles() ([]string, error) {
	if r.listed != nil {
		return r.listed, nil
	}
	if r.workspace.Git == nil {
		// The scan reports a folder that cannot be listed.
		r.listed, _ = r.workspace.Walk(".", func(dir string) bool { return path.Base(dir) != "node_modules" })
		slices.Sort(r.listed)
		return r.listed, nil
	}
	files, err := r.workspace.Files(".")
	r.listed = slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		entry, _ := r.workspace.Entry(name)
		return entry == nil || entry.IsDir()
	})
	return r.listed, err
}

// followSymlinks keeps each symbolic link pointing at its file. One that has its file's name, as in llp/current, takes the new name too.
func (r *Renamer) followSymlinks(all []string) (changes []edit.Change) {
	if len(r.moves) == 0 {
		return nil
	}
	links := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		_, isLink := r.workspace.LinkTarget(name)
		return !isLink
	})
	for _, link := range links {
		file := r.workspace.RealName(link)
		name := path.Join(path.Dir(r.moves.after(link)), path.Base(r.moves.after(file)))
		_, isNamed := r.moves[link]
		if !isNamed && path.Base(link) == path.Base(file) && path.Base(name) != path.Base(link) && !r.workspace.Has(name) && name != r.moves.after(file) {
			r.moves[link] = name
		}
	}
	for _, link := range links {
		written, _ := r.workspace.LinkTarget(link)
		dir, target := path.Dir(r.moves.after(link)), r.moves.after(path.Join(path.Dir(link), filepath.ToSlash(written)))
		if path.Join(dir, filepath.ToSlash(written)) != target {
			respelled := source.Edit{Span: source.Span{End: len(written)}, Text: source.Relative(dir, target)}
			changes = append(changes, edit.Change{File: edit.Decode(link, []byte(written)), Edits: []source.Edit{respelled}})
		}
	}
	return changes
}
