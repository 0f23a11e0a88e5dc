package skills

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// fold returns the form in which names are compared: without case, markup, extra spaces, leading ornaments or closing punctuation.
func fold(name string) string {
	var folded strings.Builder
	folded.Grow(len(name))
	space := false
	for _, r := range markdown.Fold(name) {
		switch r {
		case '`', '*', '_', '\\', '"', '“', '”':
			continue
		case '’':
			r = '\''
		}
		switch {
		case unicode.IsSpace(r):
			space = folded.Len() > 0
		case folded.Len() == 0 && (r == '§' || r > unicode.MaxASCII && unicode.In(r, unicode.S, unicode.M, unicode.Cf)):
		default:
			if space {
				folded.WriteByte(' ')
			}
			folded.WriteRune(r)
			space = false
		}
	}
	return strings.TrimRight(folded.String(), ".:?! ")
}

// before returns text up to the first of the marks.
func before(text string, marks ...string) string {
	for _, mark := range marks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}

// subjectOf returns a title without its explanation.
func subjectOf(title string) string { return before(title, " — ", " – ", " - ", " (", "（", ":") }

// splitToken separates a folded phrase from the section number that it starts with: "2.2", "b.1", "b." or "(e)".
func splitToken(phrase string) (token, rest string) {
	word, rest, _ := strings.Cut(phrase, " ")
	token = strings.Trim(word, "().:")
	if !isToken(token) || len(word) == 1 && !isDigit(word[0]) { // "a" may be the article
		return "", phrase
	}
	return token, strings.TrimLeft(rest, "—–- ")
}

// isToken is true of numbers and single letters joined by dots. A number may have a letter on either side.
func isToken(word string) bool {
	for part := range strings.SplitSeq(word, ".") {
		number := strings.Trim(part, letters)
		if part == "" || strings.Trim(number, digits) != "" || len(part) > len(number)+1 {
			return false
		}
	}
	return true
}

// isIdentifier is true of a folded name such as "step 7.5".
func isIdentifier(name string) bool {
	number, ok := strings.CutPrefix(name, "step ")
	return ok && strings.Trim(number, digits+".-") == ""
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyz"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWordRune leaves out the scripts that put no spaces between words.
func isWordRune(r rune) bool { return r < 0x2E80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

// splitsNumber reports whether an offset is inside a number such as "10", "7.5" or "8-2".
func splitsNumber(text string, at int) bool {
	if at == 0 || at == len(text) || !isDigit(text[at-1]) {
		return false
	}
	return isDigit(text[at]) || (text[at] == '.' || text[at] == '-') && at+1 < len(text) && isDigit(text[at+1])
}

// isBoundary reports whether an offset is outside every word and number.
func isBoundary(text string, at int) bool {
	last, _ := utf8.DecodeLastRuneInString(text[:at])
	next, _ := utf8.DecodeRuneInString(text[at:])
	return (!isWordRune(last) || !isWordRune(next)) && !splitsNumber(text, at)
}

// mentions reports whether a phrase occurs in text as whole words.
func mentions(text, phrase string) bool {
	if phrase == "" {
		return false
	}
	for at := range sectionref.Occurrences(text, phrase) {
		if isBoundary(text, at) && isBoundary(text, at+len(phrase)) {
			return true
		}
	}
	return false
}
