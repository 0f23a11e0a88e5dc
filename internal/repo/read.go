package repo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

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
func (r *Repository) Read(name string) (*source.File, error) { return r.ReadInto(name, new([]byte)) }

// sniffAbove is the size from which a file's start is read first, in case the rest is not text.
const sniffAbove = 256 << 10

// ReadInto is Read with a reusable buffer, which the file's text may point into.
func (r *Repository) ReadInto(name string, buffer *[]byte) (*source.File, error) {
	file, err := r.readInto(name, buffer)
	return file, Unreadable(name, err)
}

func (r *Repository) readInto(name string, buffer *[]byte) (*source.File, error) {
	opened, err := r.Storage.Open(name)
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
	*buffer = slices.Grow(*buffer, size-held)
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
