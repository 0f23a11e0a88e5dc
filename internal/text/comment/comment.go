// Package comment reads the punctuation of comment lines, which is alike in most languages.
// Whether a line really is a comment is for a parser to say.
package comment

import (
	"bytes"
	"slices"
)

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

// openers are the signs that lead a comment line, each with the characters that may pad it, as in "///" and "/*!".
var openers = [...]struct {
	sign, padding string
	style         Style
}{
	{"//", "/!", Slashes}, {"/*", "*!", Open}, {"*", "", Star}, {"#", "#", Hash},
	{";", ";", Semicolon}, {"--", "-", Dashes}, {"<!--", "", Open},
}

// Closers end a block comment or a docstring in one language or another.
var Closers = []string{Stars.Close, Markup.Close, `"""`, "'''", "]]"}

// Split returns the style of a line and what follows its leading punctuation, blanks included.
func Split(line []byte) (Style, []byte) {
	text := bytes.TrimLeft(line, Blanks)
	switch {
	case bytes.HasPrefix(text, []byte(Stars.Close)), bytes.HasPrefix(text, []byte(Markup.Close)):
		return Bare, line
	case bytes.HasPrefix(text, []byte("----")): // a rule, which is text
		return Dashes, text[2:]
	}
	for _, opener := range openers {
		if rest, ok := bytes.CutPrefix(text, []byte(opener.sign)); ok {
			return opener.style, bytes.TrimLeft(rest, opener.padding)
		}
	}
	return Bare, line
}

// Text returns what a comment line says, without the punctuation and blanks around it.
func Text(line []byte) []byte {
	_, text := Split(line)
	text = bytes.TrimRight(text, Blanks+"\n")
	text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte(Stars.Close)), []byte(Markup.Close))
	return bytes.Trim(text, Blanks)
}

// IndexOpener returns the offset of the first thing in a line that could open a comment, or -1.
// It stands in for a parser in files that have no grammar.
func IndexOpener(line []byte) int {
	first := -1
	for _, opener := range openers {
		if i := bytes.Index(line, []byte(opener.sign)); i >= 0 && (first < 0 || i < first) {
			first = i
		}
	}
	return first
}

// OpensWithin reports whether a comment seems to open in text, which follows the leading punctuation of a line in this style.
func (s Style) OpensWithin(text []byte) bool {
	return s != Slashes && ContainsAny(text, " //", " /*") || s == Bare && ContainsAny(text, "//", "#", "-- ")
}

// StartsWords reports whether what comes after text, which Split returned, is the first word of a comment.
func StartsWords(text []byte) bool {
	text = bytes.TrimRight(text, Blanks)
	return len(text) == 0 || bytes.HasSuffix(text, []byte("//")) || bytes.HasSuffix(text, []byte(" #"))
}

// MayBeDoc reports whether a line in this style is in a comment that Doxygen reads, or may be since it opens no other.
func (s Style) MayBeDoc(line []byte) bool {
	return ContainsAny(line, "///", "//!", "/**", "/*!") || s != Hash && !ContainsAny(line, "//", "/*")
}

// ContainsAny reports whether text holds any of the signs.
func ContainsAny(text []byte, signs ...string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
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
