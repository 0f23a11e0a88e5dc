//go:build cgo

package syntax

import (
	"bytes"
	"sort"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
)

// excerpt is the text that the parser sees. The grammars disagree about carriage returns,
// NUL and invalid UTF-8, so it holds none of them.
type excerpt struct {
	text []byte
	// runs are the stretches that were copied in one piece.
	runs []run
}

type run struct{ start, startInFile int }

// newExcerpt returns nil if the parts exceed MaxBytes.
func newExcerpt(text []byte, parts []source.Span) *excerpt {
	size := 0
	for _, part := range parts {
		size += part.End - part.Start
	}
	if size > MaxBytes {
		return nil
	}
	e := &excerpt{text: make([]byte, 0, size+1)}
	for _, part := range parts {
		start := part.Start
		for piece := range bytes.SplitSeq(text[part.Start:part.End], []byte("\r\n")) {
			from := start
			if start > part.Start {
				from-- // the newline
			}
			e.runs = append(e.runs, run{len(e.text), from})
			e.text = append(e.text, text[from:start+len(piece)]...)
			start += len(piece) + len("\r\n")
		}
	}
	replaceUnreadable(e.text)
	// Several grammars need a last line to end, and some of their scanners never stop otherwise.
	e.text = append(e.text, '\n')
	return e
}

// replaceUnreadable puts a letter in the place of each NUL or invalid byte, as most are letters in Latin-1.
func replaceUnreadable(text []byte) {
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 && bytes.IndexByte(text, '\r') < 0 {
		return
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '\r':
			text[i] = ' '
		case r == 0, r == utf8.RuneError && size == 1:
			text[i] = 'x'
		}
		i += size
	}
}

// locate returns where a range of the excerpt lies in the file, less the blanks at its ends,
// and false if it is all blank.
func (e *excerpt) locate(start, end int) (source.Span, bool) {
	for start < end && e.text[start] <= ' ' {
		start++
	}
	for start < end && e.text[end-1] <= ' ' {
		end--
	}
	if start == end {
		return source.Span{}, false
	}
	return source.Span{Start: e.inFile(start), End: e.inFile(end-1) + 1}, true
}

func (e *excerpt) inFile(offset int) int {
	in := e.runs[sort.Search(len(e.runs), func(i int) bool { return e.runs[i].start > offset })-1]
	return in.startInFile + offset - in.start
}
