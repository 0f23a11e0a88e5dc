package rebinding

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/source"
)

// body holds the words of each line of some code.
type body map[string]bool

func linesOf(code []byte) body {
	lines := body{}
	for line := range bytes.Lines(code) {
		lines[wordsOf(line)] = true
	}
	delete(lines, "")
	return lines
}

// bodyOf leaves out a construct's first line, which has its name.
func (v *Version) bodyOf(span source.Span) body {
	_, rest, _ := bytes.Cut(v.textOf(span), []byte{'\n'})
	return linesOf(rest)
}

// shareIn is the share of the body's lines that another has too.
func (b body) shareIn(other body) float64 {
	shared := 0
	for line := range b {
		if other[line] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(b)))
}
