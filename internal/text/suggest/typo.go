package suggest

import (
	"slices"
	"strings"
	"unicode"
)

// IsTypo reports whether what was written can hardly be anything but a slip of the hand for a name. Only such a repair may be
// made unasked. Names that are merely near are often two things: encryption and decryption, sync and async, v1 and v2.
//
// A typo is a difference of letter case or of punctuation, or at most one slip in each word.
func IsTypo(written, name string) bool {
	a, b := wordsOf(written), wordsOf(name)
	if !slices.Equal(numbersOf(written), numbersOf(name)) {
		return false
	}
	return strings.Join(a, "") == strings.Join(b, "") || slices.EqualFunc(a, b, func(a, b string) bool { return a == b || isSlip(a, b) })
}

// wordsOf keeps signs such as that of "c++", which are part of a name.
func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_./ ", r) })
}

func numbersOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
}

// Short words are too often one letter apart: read and real, exit and exist.
const shortestSwapped, shortestMistyped = 4, 6

func isSlip(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	at := 0
	for at < len(b) && a[at] == b[at] {
		at++
	}
	// These endings make another word of the same stem: route and router, caller and callee.
	const endings = "sdre"
	isLast := at == len(a)-1
	switch {
	case a[at] < 'a' || a[at] > 'z':
		return false
	case len(a) == len(b) && isTransposition(a, b):
		return len(a) >= shortestSwapped
	case at == 0, len(a) < shortestMistyped: // the first letter tells reader from header, and symmetric from asymmetric
		return false
	case len(a) == len(b)+1:
		return a[at+1:] == b[at:] && (!isLast || a[at] == a[at-1] || strings.IndexByte(endings, a[at]) < 0)
	case len(a) != len(b) || a[at+1:] != b[at+1:], isLast && areBothIn(endings, a[at], b[at]):
		return false
	}
	soundAlike := areBothIn("iy", a[at], b[at]) || areBothIn("sz", a[at], b[at]) || len(a) > shortestMistyped+1 && areBothIn("aeiou", a[at], b[at])
	return soundAlike || areNeighbours(a[at], b[at])
}

func areBothIn(letters string, a, b byte) bool {
	return strings.IndexByte(letters, a) >= 0 && strings.IndexByte(letters, b) >= 0
}

// areNeighbours reports whether two keys are side by side.
func areNeighbours(a, b byte) bool {
	const keyboard = "qwertyuiop asdfghjkl zxcvbnm"
	return strings.Contains(keyboard, string([]byte{a, b})) || strings.Contains(keyboard, string([]byte{b, a}))
}

// OnlyTypo is OnlyNear for a name that word is a typo of.
func OnlyTypo(word string, matches []Match) (string, bool) {
	if name, ok := OnlyNear(matches); ok && IsTypo(word, name) {
		return name, true
	}
	return "", false
}
