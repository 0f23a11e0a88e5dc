package git

import (
	"bufio"
	"slices"
	"strings"
)

// IgnoreRule returns the place of the rule by which git ignores a path, as in ".gitignore:3", or "" if it does not.
// A tracked file is never ignored. Git is not asked about what Files has listed.
func (w *WorkTree) IgnoreRule(path string) (string, error) {
	if listed, err := w.listed(path); listed || err != nil {
		return "", err
	}
	var fields [4]string // SOURCE NUL LINE NUL PATTERN NUL PATH NUL
	err := w.ignores.ask("./"+path+"\x00", func(answers *bufio.Reader) error {
		for i := range fields {
			field, err := answers.ReadString(0)
			if err != nil {
				return err
			}
			fields[i] = strings.TrimSuffix(field, "\x00")
		}
		return nil
	})
	if pattern := fields[2]; err != nil || pattern == "" || pattern[0] == '!' {
		return "", err
	}
	return fields[0] + ":" + fields[1], nil
}

// Ignores reports whether git ignores a path.
func (w *WorkTree) Ignores(path string) (bool, error) {
	rule, err := w.IgnoreRule(path)
	return rule != "", err
}

// HasFiles reports whether a folder holds a file that is tracked or not ignored.
func (w *WorkTree) HasFiles(dir string) (bool, error) {
	if listed, err := w.listed(dir); listed || err != nil {
		return listed, err
	}
	files, err := w.Files(dir)
	return len(files) > 0, err
}

// listed reports whether Files has returned a path, or something below it. After a refusal, asking git about each path would be in vain.
func (w *WorkTree) listed(path string) (bool, error) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	for _, files := range w.listings {
		if _, found := slices.BinarySearch(files, path); found {
			return true, nil
		}
		next, _ := slices.BinarySearch(files, path+"/")
		if next < len(files) && strings.HasPrefix(files[next], path+"/") {
			return true, nil
		}
	}
	return false, w.refusal
}
