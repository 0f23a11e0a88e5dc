package discover

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/refcheck/ref-check/internal/repo"
)

func (s *selector) entry(name string) fs.DirEntry {
	entry, err := s.workspace.Entry(name)
	if err != nil {
		s.unreadable[path.Dir(name)] = err
	} else if entry == nil {
		// On macOS and Windows, git may spell a name with other letter case or accents than its folder does.
		if info, err := s.workspace.Storage.Stat(name); err == nil {
			entry = fs.FileInfoToDirEntry(info)
		}
	}
	return entry
}

// walk lists the files below dir that no .gitignore file rules out, for when git cannot say.
func (s *selector) walk(dir string, ignores []gitignore.Pattern) (files []string) {
	entries, err := s.workspace.Entries(dir)
	if err != nil && !repo.IsAbsent(err) {
		s.unreadable[dir] = err
	}
	ignores = slices.Concat(ignores, s.patterns(dir, ".gitignore"))
	matcher := gitignore.NewMatcher(ignores)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name() == ".git" || matcher.Match(strings.Split(name, "/"), entry.IsDir()):
		case !entry.IsDir():
			files = append(files, name)
		case s.folder(name) != nil && (s.workspace.Git == nil || !s.workspace.Has(path.Join(name, ".git"))):
			files = append(files, s.walk(name, ignores)...)
		}
	}
	return files
}

// ignoresAbove returns the patterns that reach dir from the folders above it, unless they ignore dir itself.
func (s *selector) ignoresAbove(dir string) []gitignore.Pattern {
	if dir == "." {
		return s.patterns(dir, ".git/info/exclude")
	}
	parent := path.Dir(dir)
	ignores := slices.Concat(s.ignoresAbove(parent), s.patterns(parent, ".gitignore"))
	if gitignore.NewMatcher(ignores).Match(strings.Split(dir, "/"), true) {
		return nil
	}
	return ignores
}

// patterns reads an ignore file. Without one that can be read, more is checked rather than less.
func (s *selector) patterns(dir, ignoreFile string) (patterns []gitignore.Pattern) {
	if !s.workspace.Has(path.Join(dir, ignoreFile)) {
		return nil
	}
	file, err := s.workspace.Read(path.Join(dir, ignoreFile))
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

// tracked reads git's index directly, for a checkout that git refuses or cannot be run on.
// A file that was added despite an ignore rule is known from nowhere else.
func (s *selector) tracked() (files []string) {
	opened, err := s.workspace.Storage.Open(".git/index")
	if err != nil {
		return nil
	}
	defer opened.Close() //nolint:errcheck // Nothing was written.
	var staged index.Index
	_ = index.NewDecoder(opened).Decode(&staged) // the entries come first; an extension after them may be unknown
	for _, entry := range staged.Entries {
		if repo.Within(s.start, entry.Name) && filepath.IsLocal(entry.Name) {
			files = append(files, path.Clean(entry.Name))
		}
	}
	return files
}
