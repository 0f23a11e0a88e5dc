package source

import "path/filepath"

// PathFrom returns the path on disk that name means to someone in dir. An absolute name is left as it is.
func PathFrom(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// Below returns the way from dir to a path on disk, with forward slashes, and false if the path is neither dir nor in it.
func Below(dir, path string) (string, bool) {
	way, err := filepath.Rel(dir, path)
	return filepath.ToSlash(way), err == nil && filepath.IsLocal(way)
}

// Relative returns the way from dir to name, with forward slashes, or name if there is none.
func Relative(dir, name string) string {
	way, err := filepath.Rel(dir, name)
	if err != nil {
		return name
	}
	return filepath.ToSlash(way)
}
