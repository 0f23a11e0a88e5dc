package rebinding

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/source"
)

// body holds the words of each line of a construct but its first, which has its name.
type body map[string]bool

func (v *Version) bodyOf(span source.Span) body {
	_, rest, _ := bytes.Cut(v.textOf(span), []byte{'\n'})
	lines := body{}
	for line := range bytes.Lines(rest) {
		lines[wordsOf(line)] = true
	}
	delete(lines, "")
	return lines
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
