// Package comment reads the punctuation of comment lines, which is alike in most languages.
// Whether a line really is a comment is for a parser to say.
package comment

import "bytes"

// Style is the punctuation that leads a comment line.
type Style int

// The styles.
const (
	// Bare is a line with no leading punctuation: code, prose, or the inside of a block comment.
	Bare      Style = iota
	Slashes         // "//", "///", "//!"
	Hash            // "#"
	Dashes          // "--", "---"
	Semicolon       // ";"
	Open            // "/*", "/**", "<!--"
	Star            // the "*" that continues a block comment
)

// EndsWithLine reports whether a comment of this style runs to the end of its line.
func (s Style) EndsWithLine() bool { return s >= Slashes && s <= Semicolon }

// Blanks are the characters that indent or pad a line, with those that input methods and word processors type.
const Blanks = " \t\r\f\u00a0\u2002\u2003\u2009\u200b\u202f\u3000"

// Split returns the style of a line and what follows its leading punctuation, blanks included.
func Split(line []byte) (Style, []byte) {
	text := bytes.TrimLeft(line, Blanks)
	if len(text) == 0 {
		return Bare, line
	}
	next := byte(0)
	if len(text) > 1 {
		next = text[1]
	}
	switch first := text[0]; {
	case first == '/' && next == '/':
		return Slashes, bytes.TrimLeft(text, "/!")
	case first == '/' && next == '*':
		return Open, bytes.TrimLeft(text[2:], "*!")
	case first == '*' && next != '/':
		return Star, text[1:]
	case first == '#':
		return Hash, bytes.TrimLeft(text, "#")
	case first == ';':
		return Semicolon, bytes.TrimLeft(text, ";")
	case first == '-' && next == '-' && !bytes.HasPrefix(text, []byte("-->")):
		if bytes.HasPrefix(text, []byte("----")) { // a rule, which is text
			return Dashes, text[2:]
		}
		return Dashes, bytes.TrimLeft(text, "-")
	case bytes.HasPrefix(text, []byte("<!--")):
		return Open, text[len("<!--"):]
	}
	return Bare, line
}

// Text returns what a comment line says, without the punctuation and blanks around it.
func Text(line []byte) []byte {
	_, text := Split(line)
	text = bytes.TrimRight(text, Blanks+"\n")
	text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("*/")), []byte("-->"))
	return bytes.Trim(text, Blanks)
}

var openers = []string{"//", "/*", "*", "#", "--", ";", "<!--"}

// IndexOpener returns the offset of the first thing in a line that could open a comment, or -1.
// It stands in for a parser in files that have no grammar.
func IndexOpener(line []byte) int {
	first := -1
	for _, opener := range openers {
		if i := bytes.Index(line, []byte(opener)); i >= 0 && (first < 0 || i < first) {
			first = i
		}
	}
	return first
}

// IsBlank reports whether text holds only blanks.
func IsBlank(text []byte) bool { return len(bytes.TrimRight(text, Blanks)) == 0 }

// Indent returns the width of a line's leading blanks, with tab stops eight columns apart.
func Indent(line []byte) int {
	width := 0
	for _, c := range line {
		switch c {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		default:
			return width
		}
	}
	return width
}
