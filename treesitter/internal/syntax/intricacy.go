//go:build cgo

package syntax

import (
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/attach"
)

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
		inWord = wordByte
		if depth > maxBrackets || tokens > maxTokens {
			return true
		}
	}
	return false
}
