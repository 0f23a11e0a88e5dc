package git

import "path/filepath"

// StateFiles returns the absolute paths of the files that git rewrites when what it tracks, ignores or reaches changes.
func (w *WorkTree) StateFiles() []string {
	own, common := w.gitDir(), w.commonDir()
	return []string{
		filepath.Join(own, "HEAD"), filepath.Join(own, "index"), filepath.Join(own, "FETCH_HEAD"),
		filepath.Join(common, "packed-refs"), filepath.Join(common, "info", "exclude"),
	}
}
