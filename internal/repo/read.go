package repo

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/refcheck/ref-check/internal/parallel"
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
func (r *Repository) Read(name string) (*source.File, error) { return r.readInto(new([]byte), name) }

func (r *Repository) readInto(buffer *[]byte, name string) (*source.File, error) {
	file, err := read(name, r.open, buffer)
	return file, Unreadable(name, err)
}

// ReadEach reads files on all the cores, and calls use with each one's index and its text or error.
// The text is good until use returns. It stops at the first error from use, and when the request ends.
func (r *Repository) ReadEach(names []string, use func(i int, file *source.File, err error) error) error {
	err := parallel.EachWith(len(names), func(buffer *[]byte, i int) error {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		file, err := r.readInto(buffer, names[i])
		return use(i, file, err)
	})
	return cmp.Or(err, r.ctx.Err())
}

// open takes one system call where no link is on the way, and the storage two for each part of the name.
func (r *Repository) open(name string) (fs.File, error) {
	if _, unsaved := r.unsaved[name]; !unsaved && r.isPlain(name, 0) {
		if opened, err := openPlain(r.Abs(name)); err == nil {
			return opened, nil
		}
	}
	return r.Storage.Open(name)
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

// IsFailure reports whether an error from reading a file must be reported. A scan passes over a file that is binary or has gone.
func IsFailure(err error) bool { return err != nil && !errors.Is(err, ErrBinary) && !IsAbsent(err) }
