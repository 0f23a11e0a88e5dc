package repo

import (
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// Walk lists the files below start that no .gitignore file rules out, for when git cannot say. It goes into the folders
// that enter accepts, and also returns those that it could not list.
func (r *Repository) Walk(start string, enter func(dir string) bool) (files []string, unreadable map[string]error) {
	unreadable = map[string]error{}
	var walk func(dir string, ignores []gitignore.Pattern)
	walk = func(dir string, ignores []gitignore.Pattern) {
		entries, err := r.Entries(dir)
		if err != nil && !IsAbsent(err) {
			unreadable[dir] = err
		}
		ignores = slices.Concat(ignores, r.patterns(dir, ".gitignore"))
		matcher := gitignore.NewMatcher(ignores)
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			switch {
			case entry.Name() == ".git" || len(ignores) > 0 && matcher.Match(strings.Split(name, "/"), entry.IsDir()):
			case !entry.IsDir():
				files = append(files, name)
			case enter(name) && (r.Git == nil || !r.Has(path.Join(name, ".git"))):
				walk(name, ignores)
			}
		}
	}
	walk(start, r.ignoresAbove(start))
	return files, unreadable
}

// ignoresAbove returns the patterns that reach dir from the folders above it, unless they ignore dir itself.
func (r *Repository) ignoresAbove(dir string) []gitignore.Pattern {
	if dir == "." {
		return r.patterns(dir, ".git/info/exclude")
	}
	parent := path.Dir(dir)
	ignores := slices.Concat(r.ignoresAbove(parent), r.patterns(parent, ".gitignore"))
	if gitignore.NewMatcher(ignores).Match(strings.Split(dir, "/"), true) {
		return nil
	}
	return ignores
}

// patterns reads an ignore file. Without one that can be read, more is checked rather than less.
func (r *Repository) patterns(dir, ignoreFile string) (patterns []gitignore.Pattern) {
	if !r.Has(path.Join(dir, ignoreFile)) {
		return nil
	}
	file, err := r.Read(path.Join(dir, ignoreFile))
	if err != nil {
		return nil
	}
	var domain []string
	if dir != "." {
		domain = strings.Split(dir, "/")
	}
	for line := range strings.Lines(string(file.Text)) {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}
