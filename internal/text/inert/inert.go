// Package inert makes users' text safe to print on a terminal.
package inert

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out control characters, line breaks, direction overrides and invalid bytes as Go escapes. Tabs stay.
func Line(text string) string {
	printable := 0
	for printable < len(text) && ' ' <= text[printable] && text[printable] <= '~' { // nearly all text, and much quicker than by runes
		printable++
	}
	if !strings.ContainsFunc(text[printable:], isActive) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if isActive(r) {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		} else {
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// Lines is Line for each of some lines.
func Lines(lines []string) []string {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = Line(line)
	}
	return shown
}

func isActive(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\t' || r == unicode.MaxASCII
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
