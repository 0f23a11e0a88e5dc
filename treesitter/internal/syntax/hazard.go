//go:build cgo

package syntax

// maxInterpolations lies well short of the room that the scanners have, and far beyond real code.
const maxInterpolations = 100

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
