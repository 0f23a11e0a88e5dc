package repo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/refcheck/ref-check/internal/source"
)

// MaxFileSize is the size of the largest text file that is read.
const MaxFileSize = 256 << 20

var (
	// ErrBinary is returned for a file that is not text.
	ErrBinary = errors.New("not a text file")
	// ErrTooLarge is returned for a text file past MaxFileSize.
	ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
)

// ReadError names a file or folder that could not be read.
type ReadError struct {
	Name string
	Err  error
}

// Unreadable returns the error for a name that could not be read, or nil if err is nil.
func Unreadable(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &ReadError{name, err}
}

func (e *ReadError) Error() string { return "cannot read " + e.Name + ": " + e.Err.Error() }
func (e *ReadError) Unwrap() error { return e.Err }

// Read returns a text file.
func (r *Repository) Read(name string) (*source.File, error) {
	file, err := read(name, r.Storage.Open, new([]byte))
	return file, Unreadable(name, err)
}

// Reader reads many files in turn, faster than Read. It is not safe for concurrent use, and must be closed.
type Reader struct {
	repository *Repository
	buffer     []byte
	// Opening a file below an open folder takes one system call, rather than two for each part of its name.
	dir    string
	folder *os.Root
}

// NewReader returns a reader for the repository's files.
func (r *Repository) NewReader() *Reader { return &Reader{repository: r} }

// Read returns a text file whose text is good until the next call.
func (r *Reader) Read(name string) (*source.File, error) {
	file, err := read(name, r.open, &r.buffer)
	return file, Unreadable(name, err)
}

func (r *Reader) open(name string) (fs.File, error) {
	_, unsaved := r.repository.unsaved[name]
	if top := r.repository.root; top != nil && !unsaved {
		if dir := path.Dir(name); dir != r.dir {
			r.Close()
			r.dir = dir
			r.folder, _ = top.OpenRoot(dir)
		}
		if r.folder != nil {
			if opened, err := (disk{r.folder}).Open(path.Base(name)); err == nil {
				return opened, nil
			}
		}
	}
	// This follows a link to another folder, and otherwise gives the error.
	return r.repository.Storage.Open(name)
}

// Close releases the reader's folder.
func (r *Reader) Close() {
	if r.folder != nil {
		_ = r.folder.Close() // nothing was written
	}
}

// sniffAbove is the size from which a file's start is read first, in case the rest is not text.
const sniffAbove = 256 << 10

func read(name string, open func(string) (fs.File, error), buffer *[]byte) (*source.File, error) {
	opened, err := open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close() //nolint:errcheck // Nothing was written.
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	*buffer = (*buffer)[:0]
	if info.Size() > sniffAbove {
		if _, err := fill(name, opened, buffer, 2*source.SniffSize+2); err != nil {
			return nil, err
		}
	}
	if info.Size() > MaxFileSize {
		return nil, ErrTooLarge
	}
	return fill(name, opened, buffer, int(info.Size()))
}

// fill reads on until the buffer holds size bytes or the file ends, and decodes what it holds.
func fill(name string, from io.Reader, buffer *[]byte, size int) (*source.File, error) {
	held := len(*buffer)
	if size > cap(*buffer) {
		*buffer = append(make([]byte, 0, max(size, min(2*cap(*buffer), MaxFileSize/8))), *buffer...)
	}
	read, err := io.ReadFull(from, (*buffer)[held:size])
	*buffer = (*buffer)[:held+read]
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	if file := source.Decode(name, *buffer); !file.IsBinary() {
		return file, nil
	}
	return nil, ErrBinary
}
