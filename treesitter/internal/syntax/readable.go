//go:build cgo

package syntax

import (
	"bytes"
	"unicode/utf8"
)

// readable returns a copy of text without the bytes that the grammars disagree about.
// A NUL or invalid byte becomes a letter, as most are in Latin-1.
func readable(text []byte) []byte {
	// Several grammars need the last line to end.
	input := append(append(make([]byte, 0, len(text)+1), text...), '\n')
	if utf8.Valid(input) && bytes.IndexByte(input, 0) < 0 && bytes.IndexByte(input, '\r') < 0 {
		return input
	}
	for i := 0; i < len(input); {
		r, size := utf8.DecodeRune(input[i:])
		switch {
		case r == '\r':
			input[i] = ' '
		case r == 0, r == utf8.RuneError && size == 1:
			input[i] = 'x'
		}
		i += size
	}
	return input
}
