package source

import "path/filepath"

// PathFrom returns the path on disk that name means to someone in dir. An absolute name is left as it is.
func PathFrom(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
