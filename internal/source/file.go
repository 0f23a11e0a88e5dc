// Package source turns a file's bytes into text and byte offsets into lines and columns.
package source

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// Span is a half-open range of byte offsets in a file's decoded text.
type Span struct{ Start, End int }

// Contains reports whether offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Shift returns the span moved by some bytes.
func (s Span) Shift(by int) Span { return Span{s.Start + by, s.End + by} }

// FirstLine returns as much of the span's first line as a text holds, which may have been cut short since the span was found.
func (s Span) FirstLine(text []byte) []byte {
	first, _, _ := bytes.Cut(text[min(s.Start, len(text)):min(s.End, len(text))], []byte{'\n'})
	return first
}

// SpanAt returns the one that holds offset among spans that are in order and do not overlap.
func SpanAt(spans []Span, offset int) (Span, bool) {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	if i < len(spans) && spans[i].Contains(offset) {
		return spans[i], true
	}
	return Span{}, false
}

// Position counts lines and Unicode code points from 1.
type Position struct{ Line, Column int }

// File is decoded text. It is not safe for concurrent use.
type File struct {
	// Path is relative to the repository's top, with forward slashes.
	Path string
	// Text has no byte order mark. Line ends and invalid bytes are as they were saved.
	Text []byte

	chunks []chunk
	// The last column computed, so that many annotations on one line cost one pass over it.
	lastOffset, lastColumn int
}

// Counting newlines a chunk at a time is several times faster than recording every line.
const chunkSize = 2048

// chunk describes the line that holds a chunk's first byte.
type chunk struct{ line, lineStart int }

func (f *File) chunkAt(offset int) (chunk, int) {
	if f.chunks == nil {
		f.chunks = make([]chunk, 1, len(f.Text)/chunkSize+1)
		f.chunks[0].line = 1
	}
	for index := offset / chunkSize; len(f.chunks) <= index; {
		start := (len(f.chunks) - 1) * chunkSize
		f.chunks = append(f.chunks, f.chunks[len(f.chunks)-1].advance(f.Text, start, start+chunkSize))
	}
	return f.chunks[offset/chunkSize], offset / chunkSize * chunkSize
}

func (c chunk) advance(text []byte, from, to int) chunk {
	newlines := bytes.Count(text[from:to], []byte{'\n'})
	if newlines == 0 {
		return c
	}
	return chunk{c.line + newlines, from + bytes.LastIndexByte(text[from:to], '\n') + 1}
}

func (f *File) locate(offset int) chunk {
	at, start := f.chunkAt(offset)
	return at.advance(f.Text, start, offset)
}

// Line returns the number of the line that holds offset.
func (f *File) Line(offset int) int { return f.locate(offset).line }

// LineStart returns the offset at which the line that holds offset starts.
func (f *File) LineStart(offset int) int {
	near := max(0, offset-chunkSize)
	if i := bytes.LastIndexByte(f.Text[near:offset], '\n'); i >= 0 || near == 0 {
		return near + i + 1
	}
	return f.locate(offset).lineStart
}

// LineEnd returns the offset of the first newline at or after offset, or the text's length.
func (f *File) LineEnd(offset int) int {
	near := min(len(f.Text), offset+chunkSize)
	if i := bytes.IndexByte(f.Text[offset:near], '\n'); i >= 0 {
		return offset + i
	}
	if next, ok := f.OffsetOfLine(f.Line(offset) + 1); ok {
		return next - 1
	}
	return len(f.Text)
}

// OffsetOfLine returns the offset at which a line starts, and false if the file is shorter.
func (f *File) OffsetOfLine(line int) (int, bool) {
	f.chunkAt(len(f.Text))
	index := max(0, sort.Search(len(f.chunks), func(i int) bool { return f.chunks[i].line >= line })-1)
	offset := index * chunkSize
	for at := f.chunks[index].line; at < line; at++ {
		i := bytes.IndexByte(f.Text[offset:], '\n')
		if i < 0 {
			return 0, false
		}
		offset += i + 1
	}
	return offset, true
}

// LineAt returns the line that holds offset, without its line end.
func (f *File) LineAt(offset int) []byte {
	return bytes.TrimSuffix(f.Text[f.LineStart(offset):f.LineEnd(offset)], []byte{'\r'})
}

// Lines returns those of lines first to last that exist, without their line ends, each cut to about width bytes.
func (f *File) Lines(first, last, width int) []string {
	var lines []string
	offset, ok := f.OffsetOfLine(first)
	for line := max(first, 1); ok && line <= last && offset < len(f.Text); line++ {
		if text := f.LineAt(offset); len(text) > width {
			lines = append(lines, string(bytes.ToValidUTF8(text[:width], nil))+"…")
		} else {
			lines = append(lines, string(text))
		}
		offset = f.LineEnd(offset) + 1
	}
	return lines
}

// Position returns the line and column of offset.
func (f *File) Position(offset int) Position {
	at := f.locate(offset)
	switch {
	case f.lastColumn == 0 || f.lastOffset < at.lineStart || f.lastOffset > offset && f.LineStart(f.lastOffset) != at.lineStart:
		f.lastColumn = 1 + utf8.RuneCount(f.Text[at.lineStart:offset])
	case f.lastOffset > offset:
		f.lastColumn -= utf8.RuneCount(f.Text[offset:f.lastOffset])
	default:
		f.lastColumn += utf8.RuneCount(f.Text[f.lastOffset:offset])
	}
	f.lastOffset = offset
	return Position{at.line, f.lastColumn}
}
