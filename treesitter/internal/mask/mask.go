// Package mask overwrites, in the parser's copy of a text, what a grammar is known to misread.
// No byte moves, and the text must end in a newline.
package mask

// Mask changes text in place.
type Mask func(text []byte)

func fill(text []byte, with byte) {
	for i := range text {
		text[i] = with
	}
}

func blank(texts ...[]byte) {
	for _, text := range texts {
		fill(text, ' ')
	}
}
