package mask

import "bytes"

// maxHeredocWords lies well short of the room that the scanners have, and far beyond real code.
const maxHeredocWords = 200

// LongHeredocs hides each "<<" that would open more heredoc words on one line than a scanner can keep.
// Those of Ruby and shell abort the process, or write past their buffer.
func LongHeredocs(text []byte) {
	const perHeredoc = 8
	for line := range bytes.Lines(text) {
		for kept, i := 0, bytes.Index(line, []byte("<<")); i >= 0; i = bytes.Index(line, []byte("<<")) {
			if cost := perHeredoc + heredocWordLength(line[i+2:min(len(line), i+maxHeredocWords)]); kept+cost > maxHeredocWords {
				blank(line[i : i+2])
			} else {
				kept += cost
			}
			line = line[i+1:]
		}
	}
}

// heredocWordLength returns maxHeredocWords for a word that does not end in text.
func heredocWordLength(text []byte) int {
	word, enders := bytes.TrimLeft(text, "-~ "), " \n;,()<>"
	if len(word) > 0 && bytes.ContainsAny(word[:1], "\"'`") {
		word, enders = word[1:], string(word[:1])
	}
	if length := bytes.IndexAny(word, enders); length >= 0 {
		return length
	}
	return maxHeredocWords
}
