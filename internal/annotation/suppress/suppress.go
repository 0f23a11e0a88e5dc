// Package suppress finds the markers that keep illustrations from being read as references.
package suppress

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

const markerWord = "ref-check:ignore"

// EndMarker closes a region.
const EndMarker = markerWord + "-end"

// index finds the word by its rarest letter, which is several times faster than by its first.
func index(text []byte) int {
	const lead = len("ref-chec")
	for from := lead; from < len(text); {
		i := bytes.Index(text[from:], []byte(markerWord[lead:]))
		if i < 0 {
			break
		}
		if start := from + i - lead; bytes.HasPrefix(text[start:], []byte(markerWord)) {
			return start
		}
		from += i + 1
	}
	return -1
}

// Mentioned reports whether text may hold a marker.
func Mentioned(text []byte) bool { return index(text) >= 0 }

// Comments returns where the comment that holds offset starts, and false if offset is not in one that counts.
type Comments func(offset int) (start int, ok bool)

// Unpaired is a region marker that has no partner.
type Unpaired struct {
	Span    source.Span
	Message string
}

// Markers is what a file's markers come to.
type Markers struct {
	// All holds every marker that counts.
	All      []source.Span
	Unpaired []Unpaired
	// lines and regions are each in order, and do not overlap.
	lines, regions []source.Span
}

// Find reads the markers of a file.
func Find(file *source.File, comments Comments) *Markers {
	markers := &Markers{}
	var open *source.Span
	for from := 0; ; {
		i := index(file.Text[from:])
		if i < 0 {
			break
		}
		span := source.Span{Start: from + i, End: from + i + len(markerWord)}
		suffix := readSuffix(file.Text[span.End:])
		span.End += len(suffix)
		from = span.End
		commentStart, ok := comments(span.Start)
		if !ok || span.Start > 0 && file.Text[span.Start-1] == '`' {
			continue
		}
		lineStart := file.LineStart(span.Start)
		opensLine := !bytes.ContainsFunc(file.Text[max(commentStart, lineStart):span.Start], isWordRune)
		switch {
		case suffix == "":
			markers.lines = append(markers.lines, source.Span{Start: lineStart, End: file.LineEnd(span.Start)})
		case suffix == "-start" && opensLine:
			if open != nil {
				markers.unpaired(span, fmt.Sprintf("this region starts inside the one opened on line %d", file.Line(open.Start)))
			}
			open = &span
		case suffix == "-end" && opensLine && open == nil:
			markers.unpaired(span, "this ends a region that was never started")
		case suffix == "-end" && opensLine:
			markers.regions = append(markers.regions, source.Span{Start: open.Start, End: span.End})
			open = nil
		default:
			continue
		}
		markers.All = append(markers.All, span)
	}
	if open != nil {
		markers.unpaired(*open, "this region is never ended, so it suppresses nothing")
	}
	return markers
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// readSuffix returns the rest of the marker's word.
func readSuffix(text []byte) string {
	length := 0
	for length < len(text) && !bytes.HasPrefix(text[length:], []byte("--")) {
		r, size := utf8.DecodeRune(text[length:])
		if !isWordRune(r) && r != '-' {
			break
		}
		length += size
	}
	return string(text[:length])
}

func (m *Markers) unpaired(span source.Span, message string) {
	m.Unpaired = append(m.Unpaired, Unpaired{span, message})
}

// Cover reports whether the annotation at offset is suppressed.
func (m *Markers) Cover(offset int) bool {
	_, onLine := source.SpanAt(m.lines, offset)
	_, inRegion := source.SpanAt(m.regions, offset)
	return onLine || inRegion
}

// ByPunctuation finds comments in a file with no grammar: one is whatever follows a common opener on its line.
func ByPunctuation(file *source.File) Comments {
	searched, start := source.Span{}, -1
	return func(offset int) (int, bool) {
		if !searched.Contains(offset) {
			searched = source.Span{Start: file.LineStart(offset), End: file.LineEnd(offset)}
			start = comment.IndexOpener(file.Text[searched.Start:searched.End])
		}
		return searched.Start + start, start >= 0 && searched.Start+start < offset
	}
}
