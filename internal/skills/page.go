package skills

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation/suppress"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
)

// page is one Markdown file of a tree.
type page struct {
	*markdown.Markup
	file *source.File
	// saved is nil unless its line ends were not LF.
	saved *source.File
	// name is relative to the tree's folder.
	name string
	// prose is the text with its fences blanked.
	prose     string
	citations []sectionref.Ref
	markers   *suppress.Markers
	index     func() *index
}

func newPage(name, shownAs string, saved []byte) *page {
	text := withLF(saved)
	p := &page{Markup: markdown.ParseMarkup(text), file: &source.File{Path: shownAs, Text: text}, name: name}
	if p.Refused != nil {
		return p
	}
	if !bytes.Equal(text, saved) {
		p.saved = &source.File{Text: saved}
	}
	p.prose = blanked(text, p.Fences)
	p.citations = sectionref.Extract(p.prose)
	p.index = sync.OnceValue(func() *index { return indexOf(p) })
	if suppress.Mentioned(text) {
		p.markers = suppress.Find(p.file, suppress.InMarkdown(p.file, p.CommentAt))
	}
	return p
}

// withLF returns text with LF line ends.
func withLF(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func blanked(text []byte, spans []source.Span) string {
	var prose strings.Builder
	prose.Grow(len(text))
	for _, span := range spans {
		prose.Write(text[prose.Len():span.Start])
		for _, c := range text[span.Start:span.End] {
			if c != '\n' {
				c = ' '
			}
			prose.WriteByte(c)
		}
	}
	prose.Write(text[prose.Len():])
	return prose.String()
}

func (p *page) text(span source.Span) string { return p.prose[span.Start:span.End] }

func (p *page) lineAround(offset int) source.Span {
	return source.Span{Start: p.file.LineStart(offset), End: p.file.LineEnd(offset)}
}

// lines yields the span of each line, without its line end.
func (p *page) lines(yield func(source.Span) bool) {
	start := 0
	for line := range strings.Lines(p.prose) {
		if !yield(source.Span{Start: start, End: start + len(strings.TrimSuffix(line, "\n"))}) {
			return
		}
		start += len(line)
	}
}

func (p *page) suppressed(offset int) bool { return p.markers != nil && p.markers.Cover(offset) }

func (p *page) entry(class Class, span source.Span, detail string) Entry {
	place := source.PlaceOf(p.file, span)
	if p.saved != nil {
		place.Span = source.Span{Start: p.savedOffset(place.Line, place.Column), End: p.savedOffset(place.EndLine, place.EndColumn)}
	}
	return Entry{Class: class, Place: place, Message: detail}
}

// savedOffset finds a position in the text as it was saved, where a comparison with a base looks for it.
func (p *page) savedOffset(line, column int) int {
	offset, ok := p.saved.OffsetOfLine(line)
	if !ok {
		return len(p.saved.Text)
	}
	for range column - 1 {
		_, size := utf8.DecodeRune(p.saved.Text[offset:])
		offset += size
	}
	return offset
}

// markupSlips reports the Markdown slips that hide text from the other checks.
func (p *page) markupSlips() (entries []Entry) {
	for _, start := range p.Unclosed {
		entries = append(entries, p.entry(ScopeNarrowed, p.lineAround(start), "this fence is never closed, so what follows it is neither searched nor indexed"))
	}
	lastLine := 0
	for _, at := range p.StrayBackticks {
		if line := p.file.Line(at); line != lastLine && !p.suppressed(at) {
			entries = append(entries, p.entry(ScopeNarrowed, source.Span{Start: at, End: at + 1}, "a backtick has no partner, so this line's code spans may be misread"))
			lastLine = line
		}
	}
	return entries
}
