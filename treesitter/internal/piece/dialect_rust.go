package piece

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// Rust has strings that span lines, raw strings and lifetimes.
var Rust = &Dialect{signs: `"'`, grain: fineGrain, pass: (*Skimmer).passRust}

func (s *Skimmer) passRust(offset int) int {
	rest := s.text[offset+1:]
	switch s.text[offset] {
	case '"':
		prefixEnd := len(bytes.TrimRight(s.text[:offset], "#"))
		if isOneOf(s.wordBefore(prefixEnd), "r", "br", "cr") {
			return s.passTo(offset+1, `"`+strings.Repeat("#", offset-prefixEnd))
		}
		return s.passQuoted(offset, true)
	case '\'':
		if first, size := utf8.DecodeRune(rest); first == '\\' || bytes.HasPrefix(rest[size:], []byte("'")) {
			return s.passQuoted(offset, false)
		}
	}
	return offset + 1
}
