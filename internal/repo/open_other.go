//go:build !unix

package repo

import (
	"io/fs"
	"os"
)

func openPlain(path string) (fs.File, error) { return os.Open(path) }
