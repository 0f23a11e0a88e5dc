package piece

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
)

// continuations are the words that carry on a statement which looked complete.
var continuations = []string{
	"else", "elif", "except", "catch", "finally", "while", "as", "satisfies", "in", "instanceof",
	"from", "extends", "implements", "with", "where",
}

// blankLineAt reports whether a line ends at offset and an empty one follows.
func blankLineAt(text []byte, offset int) bool {
	rest := text[offset:]
	return bytes.HasPrefix(rest, []byte("\n\n")) || bytes.HasPrefix(rest, []byte("\r\n\r\n"))
}

// startsItem reports whether code starts a declaration or statement, given that the line before could end one.
func startsItem(code []byte, language *attach.Language) bool {
	if len(code) < 2 || language.ClosesScope(code) || attach.StartsWithWord(code, continuations) {
		return false
	}
	// A prefixed string that came first in a piece would pass for a docstring.
	word := attach.IsWordByte(code[0]) && code[1] != '"' && code[1] != '\''
	return word || code[0] == '@' || code[0] == '#' && !bytes.HasPrefix(code, []byte("#el"))
}
