//go:build cgo

package treesitter

import "bytes"

// maskC hides the uses of the preprocessor that the grammars cannot read.
func maskC(text []byte) {
	for line := range bytes.Lines(text) {
		if code := bytes.TrimLeft(line, " \t"); len(code) > 0 && code[0] == '#' {
			// After a trailing blank, a directive takes in the next line.
			fill(code[len(bytes.TrimRight(code, " \t\n")):], '\n')
		}
	}
}
