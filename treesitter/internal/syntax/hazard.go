//go:build cgo

package syntax

import (
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/attach"
)

// maxInterpolations lies well short of the room that the scanners have, and far beyond real code.
const maxInterpolations = 100

const (
	// maxBrackets bounds nesting, on which the parser spends quadratic time that its own clock does not stop.
	maxBrackets = 5000
	// maxTokens bounds memory, of which a token can take 700 bytes.
	maxTokens = 300_000
)

// isTooIntricate counts in comments and strings too, since it cannot tell them from code.
func isTooIntricate(text []byte) bool {
	depth, tokens, inWord := 0, 0, false
	for _, c := range text {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
		wordByte := attach.IsWordByte(c) || c >= utf8.RuneSelf
		if c > ' ' && (!wordByte || !inWord) {
			tokens++
		}
		if inWord = wordByte; depth > maxBrackets || tokens > maxTokens {
			return true
		}
	}
	return false
}

// HasDeepInterpolation reports whether "${" nests more deeply than a scanner can follow.
func HasDeepInterpolation(text []byte) bool {
	var open []bool
	depth := 0
	for i, c := range text {
		switch {
		case c == '{':
			interpolates := i > 0 && (text[i-1] == '$' || text[i-1] == '#')
			if open = append(open, interpolates); interpolates {
				depth++
			}
		case c == '}' && len(open) > 0:
			if open[len(open)-1] {
				depth--
			}
			open = open[:len(open)-1]
		}
		if depth > maxInterpolations {
			return true
		}
	}
	return false
}
