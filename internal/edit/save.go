package edit

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/refcheck/ref-check/internal/source"
)

// ErrChanged is returned for a file that someone else has written to.
var ErrChanged = errors.New("it has changed since it was read")

var errReadOnly = errors.New("it is read-only")

// Save writes the file, which is below the folder top, with some edits made, and returns it. A reader sees either version whole.
func (f *File) Save(top string, edits []source.Edit) (*File, error) {
	edited, err := f.Edited(edits)
	if err == nil {
		err = uninterrupted(func() error { return f.replace(top, edited.raw) })
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s was not written: %w", f.Path, err)
	}
	return edited, nil
}

func (f *File) replace(top string, content []byte) error {
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // It is only a folder.
	info, err := root.Lstat(f.Path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() { // the rename would put a file in the place of a link
		return ErrChanged
	}
	// A rename heeds only the folder's permissions, and the superuser none at all.
	if info.Mode()&0o222 == 0 {
		return errReadOnly
	}
	original, err := root.OpenFile(f.Path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer original.Close() //nolint:errcheck // Nothing is written to it.
	draftName := path.Join(path.Dir(f.Path), ".ref-check-"+rand.Text())
	draft, err := root.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer root.Remove(draftName) //nolint:errcheck // After the rename there is nothing to remove.
	_, err = draft.Write(content)
	keepOwner(draft, info)
	if err := errors.Join(err, keepAttributes(draft, original), original.Close(), draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// This comes last, to leave another writer the least time.
	switch current, err := root.ReadFile(f.Path); {
	case err != nil:
		return err
	case !bytes.Equal(current, f.raw):
		return ErrChanged
	}
	return root.Rename(draftName, f.Path)
}
