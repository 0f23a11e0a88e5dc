package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Deleted removes a file from a History when given as its text.
const Deleted = "\x00"

// Tagged puts the annotation tag for each "¶", which keeps a test's own source free of references.
func Tagged(text string) string { return strings.ReplaceAll(text, "¶", "@"+"ref") }

// History returns a new git repository with a commit for each change but the last, which is left in the working tree.
// Its texts are Tagged.
func History(t testing.TB, changes ...Files) string {
	t.Helper()
	dir := Folder(t, nil)
	Git(t, dir, "init", "-q", "-b", "main", "--template=")
	for i, change := range changes {
		for name, text := range change {
			if text == Deleted {
				must(t, os.Remove(filepath.Join(dir, name)))
			} else {
				Files{name: Tagged(text)}.Write(t, dir)
			}
		}
		if i < len(changes)-1 {
			Git(t, dir, "add", "-A")
			Git(t, dir, "-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", "change")
		}
	}
	return dir
}
