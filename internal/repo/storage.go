package repo

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Storage holds a repository's files. Names are relative to its top, with forward slashes, and
// nothing outside it can be reached. Unlike fs.FS, it accepts names that are not UTF-8.
type Storage interface {
	Open(name string) (fs.File, error)
	// Stat follows symbolic links.
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	// ReadDir returns entries sorted by name.
	ReadDir(name string) ([]fs.DirEntry, error)
}

type disk struct{ *os.Root }

// Open does not wait for a writer, should name be a FIFO.
func (d disk) Open(name string) (fs.File, error) {
	return d.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadDir only confirms the folder through the root: listing it that way would stat every entry.
func (d disk) ReadDir(name string) ([]fs.DirEntry, error) {
	info, err := d.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: syscall.ENOTDIR}
	}
	return os.ReadDir(filepath.Join(d.Name(), filepath.FromSlash(name)))
}
