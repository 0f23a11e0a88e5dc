package annotation

import (
	"bytes"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/text/comment"
)

// Typed returns what follows the last tag in a line that is being written, less the blanks after the tag.
// It reports false if the line has no tag with a blank after it.
func Typed(line []byte) (typed string, ok bool) {
	for at := indexTag(line, 0); at < len(line); at = indexTag(line, at+len(Tag)) {
		before, _ := utf8.DecodeLastRune(line[:at])
		rest := line[tagEnd(line, at):]
		if trimmed := bytes.TrimLeft(rest, comment.Blanks); !isNameRune(before) && len(trimmed) < len(rest) {
			typed, ok = string(trimmed), true
		}
	}
	return typed, ok
}

// IsPlainPath reports whether a path can be cited as it is, with no quotes or escapes.
func IsPlainPath(path string) bool {
	return pathLength(path, false) == len(path) && !strings.Contains(path, "%")
}

// EscapeName returns one part of a path as a target writes it.
func EscapeName(name string) string {
	if IsPlainPath(name + "/") {
		return name
	}
	return url.PathEscape(name)
}

// Unescape undoes percent-encoding. A text that is not validly encoded is returned as it is.
func Unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
