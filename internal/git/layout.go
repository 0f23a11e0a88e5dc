package git

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// gitDir returns this worktree's own folder, as gitrepository-layout(5) describes it. Reading a small file spares a process.
func (w *WorkTree) gitDir() string {
	return linkedFolder(w.Dir, ".git", "gitdir:", filepath.Join(w.Dir, ".git"))
}

// commonDir returns the folder that a repository's worktrees share.
func (w *WorkTree) commonDir() string {
	own := w.gitDir()
	return linkedFolder(own, "commondir", "", own)
}

func linkedFolder(dir, file, prefix, otherwise string) string {
	link, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return otherwise
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(link), prefix))
	return filepath.Clean(source.PathFrom(dir, target))
}

// IsShallow reports whether the clone lacks some of its history.
func (w *WorkTree) IsShallow() (bool, error) {
	_, err := os.Stat(filepath.Join(w.commonDir(), "shallow"))
	if os.IsNotExist(err) {
		return false, nil
	}
	return err == nil, err
}

// MainWorkTree returns the folder of the worktree from which this one was added, or else its own.
func (w *WorkTree) MainWorkTree() string {
	if common := w.commonDir(); filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return w.Dir
}
