package source

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns saved bytes as a File: UTF-16 is converted and a byte order mark dropped.
// The text may share memory with saved.
func Decode(path string, saved []byte) *File {
	// Every byte order mark starts at 0xEF or above, and the library call copies its input.
	if len(saved) > 0 && saved[0] >= 0xEF {
		// The decoders replace what they cannot read, so they have no error to return.
		saved, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	}
	if bytes.IndexByte(saved, '\n') < 0 && bytes.IndexByte(saved, '\r') >= 0 { // lines end in a carriage return alone; offsets stay as they are
		saved = bytes.ReplaceAll(saved, []byte{'\r'}, []byte{'\n'})
	}
	return &File{Path: path, Text: saved}
}
