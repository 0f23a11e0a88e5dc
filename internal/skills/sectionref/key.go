package sectionref

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// keyStart skips the space after a sign, and the opening mark of a key such as "§ `name` schema".
func keyStart(text string, from int) int {
	rest := skipSpace(text[from:])
	if len(rest) < len(text)-from {
		for _, mark := range []string{"**", "`", `"`, "“", "["} {
			if inner, ok := strings.CutPrefix(rest, mark); ok && !strings.HasPrefix(inner, " ") {
				rest = inner
			}
		}
	}
	return len(text) - len(rest)
}

// skipSpace goes past white space, and over one line break if the paragraph continues after it.
func skipSpace(text string) string {
	text = strings.TrimLeft(text, " \t\u00a0")
	if next, ok := strings.CutPrefix(text, "\n"); ok {
		next = strings.TrimLeft(next, " \t>")
		if !hasPrefix(next, "\n", "- ", "* ", "#", "|") {
			return next
		}
	}
	return text
}

// keyAt returns the key that text starts with.
func keyAt(text string) string {
	end := keyLength(text)
	// In `§ 5. Review's "Label" paragraph` the full stop belongs to the number.
	if title, ok := strings.CutPrefix(text[end:], ". "); ok && !strings.Contains(text[:end], " ") && end > 0 && (end == 1 || isDigit(text[0])) {
		length := keyLength(title)
		if _, _, ok := labelAfter(title[length:]); ok {
			end += len(". ") + length
		}
	}
	return strings.TrimRight(text[:end], " \t\u00a0:/(（→")
}

// keyLength returns the length of the phrase that text starts with.
func keyLength(text string) int {
	depth, quoted := 0, false
	for i, r := range ahead(text) {
		rest := text[i:]
		switch r {
		case '\n', '`', '§', ',', ';', '|', '。', '、', '，', '；':
			return i
		case '(', '[', '（':
			depth++
		case ')', ']', '）':
			depth--
			if depth < 0 {
				return i
			}
		case '"', '“', '”':
			if !quoted && r != '“' && !strings.HasSuffix(text[:i], " ") {
				return i
			}
			quoted = !quoted
		case '.', '!', '?':
			if i > 0 && (len(rest) == 1 || strings.ContainsAny(rest[1:2], " \t\n)]\"'`*_|")) {
				return i
			}
		case '\'', '’':
			if _, _, ok := labelAfter(rest); ok {
				return i
			}
		case '*', ' ':
			if hasPrefix(rest, "**", " — ", " – ", " - ", " -- ", " —\n", " -->") {
				return i
			}
		}
	}
	end := len(ahead(text))
	for end > 0 && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// isKey rules out punctuation, and prose that speaks of the sign itself.
func isKey(phrase string) bool {
	first, _, _ := strings.Cut(phrase, " ")
	return strings.ContainsFunc(first, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.So) }) &&
		!slices.Contains([]string{"sign", "symbol", "character", "notation", "reference", "references"}, first)
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// LooksCutOff reports whether the key may not be the phrase that its author meant.
func (c Ref) LooksCutOff() bool {
	const longest = 120
	count := func(mark string) int { return strings.Count(c.Key, mark) }
	return utf8.RuneCountInString(c.Key) > longest || count("(") != count(")") || count("[") != count("]") || count(`"`)%2 != 0 ||
		IsConnective(c.Key[strings.LastIndexByte(c.Key, ' ')+1:])
}

// IsConnective reports whether a word joins a phrase to what follows it.
func IsConnective(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "nor", "of", "to", "in", "on", "at", "by", "for", "from", "with", "as", "per",
		"via", "into", "through", "+", "&":
		return true
	}
	return false
}
