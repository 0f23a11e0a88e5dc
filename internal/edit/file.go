// Package edit is the one way to change text. It turns "this span of the decoded text now says that" into a saved
// file, a patch, or edits of the saved bytes, and keeps every other byte. Edits are in order and do not overlap.
package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// File is a text, and the bytes that it was decoded from.
type File struct {
	*source.File
	raw []byte
}

// Read reads a file afresh.
func Read(repository *repo.Repository, name string) (*File, error) {
	opened, err := repository.Storage.Open(name)
	if err != nil {
		return nil, repo.Unreadable(name, err)
	}
	defer opened.Close() //nolint:errcheck // Nothing was written.
	saved, err := io.ReadAll(opened)
	return Decode(name, saved), repo.Unreadable(name, err)
}

// Reread is Read for a file whose text has been seen. It fails with ErrChanged if that is no longer the same.
func Reread(repository *repo.Repository, name string, seen []byte) (*File, error) {
	file, err := Read(repository, name)
	if err == nil && !bytes.Equal(file.Text, seen) {
		return nil, fmt.Errorf("%s: %w", name, ErrChanged)
	}
	return file, err
}

// Decode returns the file that some saved bytes are.
func Decode(name string, saved []byte) *File { return &File{source.Decode(name, saved), saved} }

// isUnicode is false for a file in a legacy encoding, where only ASCII is safe to write.
func (f *File) isUnicode() bool { return utf8.Valid(f.Text) }

var errEncoding = errors.New("the edit cannot be made without changing other text")

// Saved returns the bytes that the text was decoded from, which must not be changed.
func (f *File) Saved() []byte { return f.raw }

// Edited returns the file after some edits. It writes nothing.
func (f *File) Edited(edits []source.Edit) (*File, error) {
	savedEdits := f.inSavedBytes(edits)
	edited := Decode(f.Path, splice(f.raw, savedEdits))
	if !bytes.Equal(edited.Text, splice(f.Text, edits)) {
		return nil, errEncoding
	}
	return edited, nil
}

// SavedEdits returns edits as those of the saved bytes, for a host that writes the file itself.
func (f *File) SavedEdits(edits []source.Edit) ([]source.Edit, error) {
	if _, err := f.Edited(edits); err != nil {
		return nil, err
	}
	return f.inSavedBytes(edits), nil
}

// SavedSpan returns where a span of the text is in the saved bytes.
func (f *File) SavedSpan(span source.Span) source.Span {
	return f.inSavedBytes([]source.Edit{{Span: span}})[0].Span
}

// inSavedBytes moves edits to the offsets and the encoding of the saved bytes. The decoder
// itself measures the offsets: it stops when its output is full, and says how much it has read.
func (f *File) inSavedBytes(edits []source.Edit) []source.Edit {
	if bytes.Equal(f.raw, f.Text) {
		return edits
	}
	decoder, scratch := unicode.BOMOverride(transform.Nop), make([]byte, len(f.Text))
	decoded, read := 0, 0
	advance := func(offset int) int {
		wrote, used, _ := decoder.Transform(scratch[decoded:offset], f.raw[read:], true)
		decoded, read = decoded+wrote, read+used
		return read
	}
	moved := slices.Clone(edits)
	for i, change := range edits {
		moved[i].Span = source.Span{Start: advance(change.Span.Start), End: advance(change.Span.End)}
		moved[i].Text = f.encode(change.Text)
	}
	return moved
}

func (f *File) encode(text string) string {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(f.raw, []byte(mark)) {
			text, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text) // Edited checks the outcome
		}
	}
	return text
}

func splice(text []byte, edits []source.Edit) []byte {
	spliced, from := make([]byte, 0, len(text)+margin), 0
	for _, change := range edits {
		spliced = append(append(spliced, text[from:change.Span.Start]...), change.Text...)
		from = change.Span.End
	}
	return append(spliced, text[from:]...)
}
