package piece

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// Sequence divides a file in any language by trial. It cuts above an unindented line only when
// the parser has read cleanly up to there, so each piece is known to start in code. Reaching an
// offset takes a parse of all the pieces before it.
type Sequence struct {
	Text     []byte
	Language *attach.Language
	Grain    int
	// EndsInCode parses a piece, and reports whether it has no error and leaves no comment or literal open.
	EndsInCode func(*Piece) bool

	pieces topLevel
}

// maxTrials bounds the cuts tried for one piece. After that the rest of the file is parsed whole.
const maxTrials = 3

// maxReach bounds the text that is parsed on the way to an offset.
const maxReach = 8 << 20

// TopLevelAt returns the piece that holds offset. Past maxReach that is the whole file, which is too large to parse.
func (s *Sequence) TopLevelAt(offset int) *Piece {
	if offset >= maxReach {
		return Rest(s.Text, 0)
	}
	return s.pieces.at(offset, s.pieceFrom)
}

func (s *Sequence) pieceFrom(start int) *Piece {
	from := start + s.Grain
	for range maxTrials {
		end := s.nextCut(from)
		if end == len(s.Text) {
			break
		}
		if trial := newPiece(source.Span{Start: start, End: end}, false, nil, nil, nil); s.EndsInCode(trial) {
			return trial
		}
		from = end + (end - start)
	}
	return Rest(s.Text, start)
}

// Rest returns the piece that runs from start to the end of the text.
func Rest(text []byte, start int) *Piece {
	return newPiece(source.Span{Start: start, End: len(text)}, true, nil, nil, nil)
}

// nextCut returns the end of a line that has a blank line and then unindented code below it, or the text's length.
func (s *Sequence) nextCut(from int) int {
	for from < len(s.Text) {
		end := lineEnd(s.Text, from)
		from = end + len("\r\n")
		if !blankLineAt(s.Text, end) || s.Text[end-1] <= ' ' {
			continue
		}
		code, unindented := s.skipComments(end)
		if unindented && startsItem(s.Text[code:], s.Language) {
			return end
		}
		from = code
	}
	return len(s.Text)
}

// lineEnd returns where the line that holds offset ends, before any carriage return.
func lineEnd(text []byte, offset int) int {
	line, _, _ := bytes.Cut(text[offset:], []byte("\n"))
	return offset + len(bytes.TrimSuffix(line, []byte("\r")))
}

// skipComments returns the offset of the next code, and whether it and the comments above it are all unindented.
func (s *Sequence) skipComments(offset int) (code int, unindented bool) {
	for unindented = true; ; {
		offset = attach.SkipSpace(s.Text, offset)
		unindented = unindented && s.Text[offset-1] == '\n'
		length, certain := s.Language.CommentLength(s.Text[offset:])
		if !certain {
			return len(s.Text), false
		}
		if length == 0 {
			return offset, unindented
		}
		offset += length
	}
}

// Whole is a file that is not divided.
type Whole struct{ *Piece }

// TopLevelAt returns the only piece.
func (w Whole) TopLevelAt(int) *Piece { return w.Piece }
