package repo

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// LinkTarget returns what a symbolic link says. It reports false for any other name, and for a link to an absolute path, which is never followed.
func (r *Repository) LinkTarget(name string) (string, bool) {
	if entry, _ := r.Entry(name); entry == nil || entry.Type() != fs.ModeSymlink {
		return "", false
	}
	target, err := r.Storage.Readlink(name)
	return target, err == nil && !filepath.IsAbs(target)
}

// RealName follows the symbolic links in a name, which need not exist. One that leaves the repository, or loops, is returned as it is.
func (r *Repository) RealName(name string) string {
	const maxLinks = 40
	if !filepath.IsLocal(name) {
		return name
	}
	followed, rest := ".", name
	for links := 0; rest != ""; {
		part, after, _ := strings.Cut(rest, "/")
		at := path.Join(followed, part)
		if links > maxLinks || !filepath.IsLocal(at) {
			return name
		}
		if target, isLink := r.LinkTarget(at); isLink {
			rest = filepath.ToSlash(target) + "/" + after
			links++
		} else {
			followed, rest = at, after
		}
	}
	return followed
}
