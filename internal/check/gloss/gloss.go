// Package gloss judges whether a gloss is about the section that its reference cites.
package gloss

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// minWords is how many telling words a gloss needs before their absence means anything.
	minWords = 3
	// A gloss is out of date if at most one in this many of its words is in the section.
	mismatchRatio = 7
	// stemLength letters stand for a word, so that "rotates" finds "rotation".
	stemLength = 5
	// A longer section holds nearly any word.
	maxSection = 32 << 10
)

// Mismatched reports whether a gloss has next to no words in common with a section's text.
//
// @ref LLP 0003#glosses [implements]: word overlap with the cited section alone, common words set aside
func Mismatched(gloss string, section []byte) bool {
	stems := appendStems(make([]string, 0, 32), gloss)
	if len(stems) < minWords || len(section) > maxSection {
		return false
	}
	needed := len(stems)/mismatchRatio + 1
	// Most glosses pass on the section's opening, and nearly all on the text as it is, which saves copying it.
	const opening = 600
	if len(section) > opening && mentions(section[:opening], stems, needed) {
		return false
	}
	return !mentions(section, stems, needed) && !mentions(bytes.ToLower(section), stems, needed)
}

func mentions(text []byte, stems []string, needed int) bool {
	for _, stem := range stems {
		if hasWordWith(text, stem) {
			needed--
			if needed == 0 {
				return true
			}
		}
	}
	return false
}

// hasWordWith finds a whole stem anywhere, as in camelCase, but a shorter one only at a word's start.
func hasWordWith(text []byte, stem string) bool {
	for from := 0; ; {
		i := bytes.Index(text[from:], []byte(stem))
		if i < 0 {
			return false
		}
		if at := from + i; len(stem) >= stemLength || at == 0 || !unicode.IsLetter(rune(text[at-1])) {
			return true
		}
		from += i + 1
	}
}

// Stems returns those of the telling words. It splits at anything but letters and digits, and at camelCase humps.
func Stems(gloss string) []string { return appendStems(nil, gloss) }

func appendStems(stems []string, gloss string) []string {
	start, previous := 0, ' '
	add := func(word string) {
		if stem := stemOf(word); stem != "" && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	for i, r := range gloss {
		switch {
		case 'a' <= r && r <= 'z': // most are
		case !isWordRune(r):
			add(gloss[start:i])
			_, size := utf8.DecodeRuneInString(gloss[i:])
			start = i + size
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			add(gloss[start:i])
			start = i
		}
		previous = r
	}
	add(gloss[start:])
	return stems
}

// isWordRune leaves out the scripts from Thai on, most of which do not put spaces between words.
func isWordRune(r rune) bool {
	return r < '\u0e00' && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func stemOf(word string) string {
	if len(word) < 2 { // in lower case, two bytes may become three
		return ""
	}
	word = strings.ToLower(word)
	if len(word) < 3 || unicode.IsDigit(rune(word[0])) || isCommon(word) {
		return ""
	}
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	letters := 0
	for i := range word {
		letters++
		if letters > stemLength {
			return word[:i]
		}
	}
	return word
}

// isCommon is true of the words that any section holds.
func isCommon(word string) bool {
	switch word {
	case "about", "adr", "after", "all", "already", "also", "and", "any", "are", "because", "been", "before", "being",
		"both", "but", "can", "could", "did", "does", "done", "each", "else", "even", "every", "for", "from", "had",
		"has", "have", "here", "how", "instead", "into", "its", "just", "less", "llp", "may", "more", "most", "must",
		"never", "none", "nor", "not", "now", "off", "once", "one", "only", "other", "out", "over", "own", "per",
		"rather", "same", "should", "some", "still", "such", "than", "that", "the", "their", "them", "then", "there",
		"these", "they", "this", "those", "too", "under", "via", "was", "were", "what", "when", "where", "whether", "which",
		"while", "who", "why", "will", "with", "within", "without", "would", "yet":
		return true
	}
	return false
}
