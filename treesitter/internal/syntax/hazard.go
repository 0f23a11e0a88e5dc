//go:build cgo

package syntax

import "bytes"

// Hazard recognises text on which a grammar's scanner would abort the process.
type Hazard func(text []byte) bool

// The scanners of some grammars abort when their state outgrows a fixed buffer.
// These limits lie well short of that, and far beyond real code.
const (
	maxHeredocWords   = 200
	maxInterpolations = 100
)

// maxBrackets bounds nesting, on which the parser spends quadratic time that its own clock does not stop.
const maxBrackets = 5000

// hasDeepBrackets counts brackets in comments and strings too, which real code leaves nowhere near the limit.
func hasDeepBrackets(text []byte) bool {
	depth := 0
	for _, c := range text {
		switch c {
		case '(', '[', '{':
			if depth++; depth > maxBrackets {
				return true
			}
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
	}
	return false
}

// HasLongHeredocs reports whether a line opens heredocs with more words than a scanner can keep.
func HasLongHeredocs(text []byte) bool {
	const perHeredoc = 8
	for line := range bytes.Lines(text) {
		kept := 0
		for _, rest, found := bytes.Cut(line, []byte("<<")); found && len(rest) > 0; _, rest, found = bytes.Cut(rest, []byte("<<")) {
			word, enders := bytes.TrimLeft(rest, "-~ "), " \n;,()<>"
			if len(word) > 0 && bytes.ContainsAny(word[:1], "\"'`") && rest[0] != ' ' {
				word, enders = word[1:], string(word[:1])
			}
			length := bytes.IndexAny(word, enders)
			if length < 0 {
				length = len(word)
			}
			if kept += perHeredoc + length; kept > maxHeredocWords {
				return true
			}
		}
	}
	return false
}

// HasDeepInterpolation reports whether "${" nests more deeply than a scanner can follow.
func HasDeepInterpolation(text []byte) bool {
	var open []bool
	depth := 0
	for i, c := range text {
		switch {
		case c == '{':
			interpolates := i > 0 && (text[i-1] == '$' || text[i-1] == '#')
			if open = append(open, interpolates); interpolates {
				depth++
			}
		case c == '}' && len(open) > 0:
			if open[len(open)-1] {
				depth--
			}
			open = open[:len(open)-1]
		}
		if depth > maxInterpolations {
			return true
		}
	}
	return false
}
