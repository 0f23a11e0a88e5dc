package lsp

import (
	"bytes"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/source"
)

const byteOrderMark = "\uFEFF"

// text converts between the engine's byte offsets and the protocol's positions, which count UTF-16 code units.
type text struct {
	content []byte
	// mark is the length of a byte order mark that the editor counts, and that the engine's offsets leave out.
	mark int
	// lines holds where each line starts. For the protocol, a carriage return alone ends one too.
	lines []int
}

func newText(content []byte) *text {
	t := &text{content: content, lines: []int{0}}
	if bytes.HasPrefix(content, []byte(byteOrderMark)) {
		t.mark = len(byteOrderMark)
	}
	for i, c := range content {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(content[i+1:], []byte{'\n'}) {
			t.lines = append(t.lines, i+1)
		}
	}
	return t
}

// index returns where a position is in content. One past the end of its line, or of the text, means that end.
func (t *text) index(position protocol.Position) int {
	if uint64(position.Line) >= uint64(len(t.lines)) {
		return len(t.content)
	}
	at := t.lines[position.Line]
	for units := uint32(0); units < position.Character && at < len(t.content); {
		r, size := utf8.DecodeRune(t.content[at:])
		if r == '\n' || r == '\r' {
			break
		}
		at += size
		units += uint32(utf16.RuneLen(r))
	}
	return at
}

func (t *text) offset(position protocol.Position) int { return max(0, t.index(position)-t.mark) }

func (t *text) span(r protocol.Range) source.Span {
	return source.Span{Start: t.offset(r.Start), End: t.offset(r.End)}
}

// position allows for an offset past the end, since a file may have changed on disk after it was checked.
func (t *text) position(offset int) protocol.Position {
	at := min(offset+t.mark, len(t.content))
	line := sort.SearchInts(t.lines, at+1) - 1
	units := 0
	for _, r := range string(t.content[t.lines[line]:at]) {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (t *text) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

// lineBefore returns the text from the start of a position's line up to it.
func (t *text) lineBefore(position protocol.Position) []byte {
	return t.content[t.index(protocol.Position{Line: position.Line}):t.index(position)]
}

func (t *text) edits(changes []source.Edit) []protocol.TextEdit {
	edits := make([]protocol.TextEdit, len(changes))
	for i, change := range changes {
		edits[i] = protocol.TextEdit{Range: t.rangeOf(change.Span), NewText: change.Text}
	}
	return edits
}
