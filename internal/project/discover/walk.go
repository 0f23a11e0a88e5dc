package discover

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"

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

// walk lists the files below the start, for when git cannot say.
func (s *selector) walk() []string {
	files, unreadable := s.workspace.Walk(s.start, func(dir string) bool { return s.folder(dir) != nil })
	maps.Copy(s.unreadable, unreadable)
	return files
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
