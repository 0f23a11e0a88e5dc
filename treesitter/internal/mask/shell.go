package mask

import "bytes"

// maxExpansion bounds the search for the end of one "${".
const maxExpansion = 200

// Shell hides what the grammar of bash cannot read.
func Shell(text []byte) {
	shellHeredocs(text)
	expansions(text)
}

// expansions makes a plain name of each "${…}", and hides escaped dollars. The grammar
// loses track of quotes in both, and then of every comment that follows.
func expansions(text []byte) {
	for i := 0; i+1 < len(text); i++ {
		switch {
		case text[i] == '\\':
			if text[i+1] == '$' {
				fill(text[i:i+2], '_')
			}
			i++
		case text[i] == '$' && text[i+1] == '{':
			fill(expansionBody(text[i+2:min(len(text), i+maxExpansion)]), '_')
		}
	}
}

// expansionBody returns text up to the closing brace, or nil unless that is on this line with all quotes closed.
func expansionBody(text []byte) []byte {
	depth := 1
	for i, c := range text {
		switch c {
		case '\n', '\\':
			return nil
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			if !hasClosedQuotes(text[:i]) {
				return nil
			}
			return text[:i]
		}
	}
	return nil
}

func hasClosedQuotes(text []byte) bool {
	return bytes.Count(text, []byte(`"`))%2 == 0 && bytes.Count(text, []byte("'"))%2 == 0
}
