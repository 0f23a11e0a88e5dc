package piece

import (
	"bytes"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
)

// Excerpt is the text of a piece, with plain newlines since the grammars disagree about CRLF.
type Excerpt struct {
	Text []byte
	// runs are the stretches that were copied whole.
	runs []run
}

type run struct{ start, end, startInFile int }

// Excerpt copies the piece out of its file's text.
func (p *Piece) Excerpt(text []byte) *Excerpt {
	e := &Excerpt{Text: make([]byte, 0, p.Weight)}
	for _, part := range p.parts() {
		for start := part.Start; start < part.End; {
			end := part.End
			if i := bytes.Index(text[start:min(end+1, len(text))], []byte("\r\n")); i >= 0 {
				end = start + i
			}
			e.runs = append(e.runs, run{len(e.Text), len(e.Text) + end - start, start})
			e.Text = append(e.Text, text[start:end]...)
			start = end + 1
		}
	}
	return e
}

// FromFile returns where an offset in the piece lies in the excerpt or, if it was left out, what follows it.
func (e *Excerpt) FromFile(offset int) int {
	in := e.lastRun(func(r run) bool { return r.startInFile > offset })
	return min(in.start+offset-in.startInFile, in.end)
}

// SpanFromFile returns where a span of the piece that is not empty lies in the excerpt.
func (e *Excerpt) SpanFromFile(span source.Span) source.Span {
	return source.Span{Start: e.FromFile(span.Start), End: e.FromFile(span.End-1) + 1}
}

// ToFile returns where an offset in the excerpt lies in the file.
func (e *Excerpt) ToFile(offset int) int {
	in := e.lastRun(func(r run) bool { return r.start > offset })
	return in.startInFile + offset - in.start
}

// SpanToFile returns where a span of the excerpt that is not empty lies in the file.
func (e *Excerpt) SpanToFile(span source.Span) source.Span {
	return source.Span{Start: e.ToFile(span.Start), End: e.ToFile(span.End-1) + 1}
}

func (e *Excerpt) lastRun(beyond func(run) bool) run {
	if i := sort.Search(len(e.runs), func(i int) bool { return beyond(e.runs[i]) }); i > 0 {
		return e.runs[i-1]
	}
	return run{}
}
