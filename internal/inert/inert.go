// Package inert makes users' text safe to print on a terminal.
package inert

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out control characters, line breaks, direction overrides and invalid bytes as Go escapes. Tabs stay.
func Line(text string) string {
	if !strings.ContainsFunc(text, isActive) {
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

func isActive(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\t' || r == unicode.MaxASCII
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// JSONEncoder returns an encoder that also escapes the characters that JSON allows but a terminal acts on.
// It leaves "<", ">" and "&" readable.
func JSONEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(jsonWriter{out})
	encoder.SetEscapeHTML(false)
	return encoder
}

// jsonWriter relies on an encoder writing each value whole.
type jsonWriter struct{ out io.Writer }

func (w jsonWriter) Write(value []byte) (int, error) {
	escaped, from := []byte(nil), 0
	for i, c := range value {
		if c < unicode.MaxASCII || !utf8.RuneStart(c) {
			continue
		}
		if r, size := utf8.DecodeRune(value[i:]); isActive(r) {
			escaped, from = fmt.Appendf(append(escaped, value[from:i]...), `\u%04x`, r), i+size
		}
	}
	if escaped == nil {
		return w.out.Write(value)
	}
	_, err := w.out.Write(append(escaped, value[from:]...))
	return len(value), err
}
