package rewrite

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
)

// ErrChanged is returned for a file that someone else has written to.
var ErrChanged = errors.New("it has changed since it was read")

// Replace saves edited in the place of f, below the folder top. A reader sees either file whole.
func (f *Saved) Replace(top string, edited *Saved) error {
	root, err := os.OpenRoot(top)
	if err == nil {
		defer root.Close() //nolint:errcheck // It is only a folder.
		err = f.replace(root, edited.raw)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return fmt.Errorf("%s was not written: %w", f.Path, err)
	}
	return nil
}

func (f *Saved) replace(root *os.Root, content []byte) error {
	info, err := root.Lstat(f.Path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() { // the rename would put a file in the place of a link
		return ErrChanged
	}
	draftName := path.Join(path.Dir(f.Path), ".ref-check-"+rand.Text())
	draft, err := root.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer root.Remove(draftName) //nolint:errcheck // After the rename there is nothing to remove.
	_, err = draft.Write(content)
	keepOwner(draft, info)
	if err := errors.Join(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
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
