package project

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
)

// maxLinks ends a walk round a loop of symbolic links.
const maxLinks = 40

// WhyNotCloned says why a clone would lack a file or folder that exists here, or returns "" if it would have it
// or git cannot say. A file that is merely not added yet is taken to be on its way.
func (w *Workspace) WhyNotCloned(name string) string {
	_, committed := w.Storage.(repo.Lister) // no ignore rule applies to a commit or to the index
	if w.Git == nil || committed || name == "." {
		return ""
	}
	return w.notCloned.Get(name, func() string { return w.whyNotCloned(name, maxLinks) })
}

// whyNotCloned walks a name part by part, since git knows nothing beyond a symbolic link or in another repository.
func (w *Workspace) whyNotCloned(name string, links int) string {
	at, rest := ".", name
	for rest != "" {
		part, after, _ := strings.Cut(rest, "/")
		at, rest = path.Join(at, part), after
		entry, _ := w.Entry(at)
		switch {
		case entry == nil:
			return ""
		case !entry.IsDir(), w.Has(path.Join(at, ".git")):
			if rule, _ := w.Git.IgnoreRule(at); rule != "" {
				return "git ignores " + at + " (" + rule + ")"
			}
			if entry.Type() != fs.ModeSymlink || links == 0 {
				return ""
			}
			target, _ := w.Storage.Readlink(at)
			return w.whyNotCloned(path.Join(path.Dir(at), filepath.ToSlash(target), rest), links-1)
		}
	}
	if hasFiles, err := w.Git.HasFiles(at); err == nil && !hasFiles {
		return "git keeps no file in " + at
	}
	return ""
}
