// Package rewrite applies edits of a file's decoded text to the bytes that were saved, and keeps every other byte.
package rewrite

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Saved is a text, and the bytes that it was decoded from.
type Saved struct {
	*source.File
	raw []byte
}

// Read reads a file afresh.
func Read(repository *repo.Repository, name string) (*Saved, error) {
	opened, err := repository.Storage.Open(name)
	if err != nil {
		return nil, repo.Unreadable(name, err)
	}
	defer opened.Close() //nolint:errcheck // Nothing was written.
	saved, err := io.ReadAll(opened)
	return decode(name, saved), repo.Unreadable(name, err)
}

func decode(name string, saved []byte) *Saved { return &Saved{source.Decode(name, saved), saved} }

// IsUnicode is false for a file in a legacy encoding, where only ASCII is safe to write.
func (f *Saved) IsUnicode() bool { return utf8.Valid(f.Text) }

var errEncoding = errors.New("the edit cannot be made without changing other text")

// Edited returns the file after edits that are in order and do not overlap. It writes nothing.
func (f *Saved) Edited(edits []finding.Edit) (*Saved, error) {
	savedEdits := f.inSavedBytes(edits)
	edited := decode(f.Path, splice(f.raw, savedEdits))
	if !bytes.Equal(edited.Text, splice(f.Text, edits)) {
		return nil, errEncoding
	}
	return edited, nil
}

// inSavedBytes moves edits to the offsets and the encoding of the saved bytes. The decoder
// itself measures the offsets: it stops when its output is full, and says how much it has read.
func (f *Saved) inSavedBytes(edits []finding.Edit) []finding.Edit {
	decoder, scratch := unicode.BOMOverride(transform.Nop), make([]byte, len(f.Text))
	decoded, read := 0, 0
	advance := func(offset int) int {
		wrote, used, _ := decoder.Transform(scratch[decoded:offset], f.raw[read:], true)
		decoded, read = decoded+wrote, read+used
		return read
	}
	moved := slices.Clone(edits)
	for i, edit := range edits {
		moved[i].Span = source.Span{Start: advance(edit.Span.Start), End: advance(edit.Span.End)}
		moved[i].Text = f.encode(edit.Text)
	}
	return moved
}

func (f *Saved) encode(text string) string {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(f.raw, []byte(mark)) {
			text, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text) // Edited checks the outcome
		}
	}
	return text
}

func splice(text []byte, edits []finding.Edit) []byte {
	spliced, from := make([]byte, 0, len(text)), 0
	for _, edit := range edits {
		spliced = append(append(spliced, text[from:edit.Span.Start]...), edit.Text...)
		from = edit.Span.End
	}
	return append(spliced, text[from:]...)
}
