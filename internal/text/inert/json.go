package inert

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// JSONEncoder returns an encoder that also escapes the characters that JSON allows but a terminal acts on.
// It leaves "<", ">" and "&" readable, so its output must not be put into HTML as it is.
func JSONEncoder(out io.Writer, options ...json.Options) *jsontext.Encoder {
	// Source files need not be UTF-8, two runs must give the same bytes, and the HTML page tells null from an empty list.
	return jsontext.NewEncoder(jsonWriter{out}, append(options, jsontext.AllowInvalidUTF8(true), json.Deterministic(true), json.FormatNilSliceAsNull(true))...)
}

// WriteJSON writes one value and a newline, as JSONEncoder does.
func WriteJSON[T any](out io.Writer, value T, options ...json.Options) error {
	return json.MarshalEncode(JSONEncoder(out, options...), &value)
}

// jsonWriter relies on an encoder writing each token whole.
type jsonWriter struct{ out io.Writer }

func (w jsonWriter) Write(tokens []byte) (int, error) {
	var escaped []byte
	from := 0
	for i, c := range tokens {
		if c < unicode.MaxASCII || !utf8.RuneStart(c) {
			continue
		}
		if r, size := utf8.DecodeRune(tokens[i:]); isActive(r) {
			escaped = fmt.Appendf(append(escaped, tokens[from:i]...), `\u%04x`, r)
			from = i + size
		}
	}
	if escaped == nil {
		return w.out.Write(tokens)
	}
	_, err := w.out.Write(append(escaped, tokens[from:]...))
	return len(tokens), err
}
