package mask

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// maxElement bounds the search for the end of one XML literal.
const maxElement = 4096

// ScalaXML makes a plain name of each XML literal, for which the grammar has no rule.
func ScalaXML(text []byte) {
	for i := 1; i+1 < len(text); i++ {
		// Scala's own test: a blank or an opening bracket, then "<" and a name.
		if text[i] != '<' || !attach.IsWordByte(text[i+1]) || !bytes.ContainsAny(text[i-1:i], " \t\n({") {
			continue
		}
		element := text[i : i+elementLength(text[i:min(len(text), i+maxElement)])]
		// One that starts in a comment or a string must not carry the mask out of it.
		if !comment.ContainsAny(element, "*/", "// ", `"""`) && bytes.Count(element, []byte(`"`))%2 == 0 {
			fill(element, 'x')
		}
	}
}

// elementLength returns the length of the element that text starts with, or 0.
func elementLength(text []byte) int {
	depth, closing := 0, false
	for i := 0; i+1 < len(text); i++ {
		switch {
		case text[i] == '<' && attach.IsWordByte(text[i+1]):
			depth++
		case text[i] == '<' && text[i+1] == '/':
			closing = true
		case text[i] == '>' && (closing || text[i-1] == '/'):
			if depth == 1 {
				return i + 1
			}
			depth, closing = depth-1, false
		}
	}
	return 0
}
