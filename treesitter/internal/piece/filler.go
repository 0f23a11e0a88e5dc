package piece

import (
	"bytes"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
)

// filler lists in order the middles of comments, without which they parse the same. A nil one lists none.
type filler struct {
	spans []source.Span
	// sums[i] is the size of spans[:i+1].
	sums []int
}

// minFiller is the least that is worth leaving out.
const minFiller = 16

// noteFiller takes the comment that has just been passed. It keeps both delimiters, and every line's start that code shares.
func (s *Skimmer) noteFiller(start, end int) {
	// A backslash or a directive may reach into a comment.
	if end-start < minFiller || s.language.Splices {
		return
	}
	text := s.text[start:end]
	middle := source.Span{Start: len("//!!"), End: len(bytes.TrimRight(text, " \t\r")) - 1}
	if text[1] == '*' {
		middle = source.Span{Start: bytes.IndexByte(text, '\n') + 1, End: bytes.LastIndexByte(text, '\n') + 1}
	}
	if size(middle) < minFiller || text[1] == '*' && s.language.BlockComments[0].Nested && bytes.Contains(text[1:], []byte("/*")) {
		return
	}
	s.filler.sums = append(s.filler.sums, s.filler.sizeOfFirst(len(s.filler.spans))+size(middle))
	s.filler.spans = append(s.filler.spans, source.Span{Start: start + middle.Start, End: start + middle.End})
}

func (f *filler) sizeOfFirst(count int) int {
	if count == 0 {
		return 0
	}
	return f.sums[count-1]
}

func (f *filler) countBefore(offset int) int {
	if f == nil {
		return 0
	}
	return sort.Search(len(f.spans), func(i int) bool { return f.spans[i].Start >= offset })
}

// weigh returns the size of a span without its filler.
func (f *filler) weigh(span source.Span) int {
	return size(span) - f.sizeOfFirst(f.countBefore(span.End)) + f.sizeOfFirst(f.countBefore(span.Start))
}

// appendWithout appends what is left of a span without its filler.
func (f *filler) appendWithout(parts []source.Span, span source.Span) []source.Span {
	for i, end := f.countBefore(span.Start), f.countBefore(span.End); i < end; i++ {
		parts = append(parts, source.Span{Start: span.Start, End: f.spans[i].Start})
		span.Start = f.spans[i].End
	}
	return append(parts, span)
}
