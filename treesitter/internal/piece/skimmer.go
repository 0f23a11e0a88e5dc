package piece

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// Dialect is the lexical syntax of a language whose scopes are braces.
type Dialect struct {
	// signs are the bytes, other than brackets, ";" and "/", that can start something to pass over.
	signs string
	// pass returns the end of the token at offset, or unknown.
	pass func(s *Skimmer, offset int) int
	// needsBlankLine is set when a declaration may go on in the line after a "}" or ";".
	needsBlankLine bool
	// grain is the largest that it uses.
	grain int
}

// fineGrain is about one statement.
const fineGrain = 48

// unknown stands for an offset when the text is not what the skimmer can follow.
const unknown = -1

// Skimmer divides a file by matching its brackets, some fifty times faster than a parser reads it.
// It decides nothing about an annotation. At the first thing it is unsure of, it gives up
// and leaves the rest of the file to the parser as one piece.
type Skimmer struct {
	text     []byte
	language *attach.Language
	dialect  *Dialect
	grain    int
	stops    [256]bool

	offset int
	open   []bracket
	// cuts and bodies belong to the open brackets, each of which knows where its own start.
	cuts   []int
	bodies []*body
	pieces topLevel
	filler filler
	// comments is the last run of comments, from the end of the code before it.
	comments source.Span
	// closed is the last bracket that was closed.
	closed bracket
	// regexEnd is where the last regex ended.
	regexEnd int
	// branches gives the place in open of each "#if" that has not ended.
	branches []int
	// ignored is the depth of "#if" within a branch whose brackets do not count.
	ignored int
}

type bracket struct {
	closer byte
	// whole is set for the body of a switch, whose statements need their labels, and that of
	// an anonymous enum, which is named after its first member.
	whole bool
	// guards is set once a conditional has taken in its first "#define".
	guards bool
	// start is where its contents start, and code where the code before it ends.
	start, code  int
	cuts, bodies int
}

const punctuation = "{}()[];"

// maxNesting is far beyond real code, and bounds the pieces around a piece.
const maxNesting = 256

// NewSkimmer prepares to divide text. It reads only as far as it is asked to.
func NewSkimmer(text []byte, language *attach.Language, dialect *Dialect, grain int) *Skimmer {
	s := &Skimmer{text: text, language: language, dialect: dialect, grain: min(grain, dialect.grain)}
	for _, sign := range []byte(punctuation + "/" + dialect.signs) {
		s.stops[sign] = true
	}
	if bytes.HasPrefix(text, []byte("#!")) && !bytes.HasPrefix(text, []byte("#![")) {
		s.offset = lineEnd(text, 0)
	}
	return s
}

// TopLevelAt returns the outermost piece that holds offset.
func (s *Skimmer) TopLevelAt(offset int) *Piece {
	return s.pieces.at(offset, s.pieceFrom)
}

func (s *Skimmer) pieceFrom(start int) *Piece {
	text, offset := s.text, s.offset
	s.cuts, s.bodies = s.cuts[:0], s.bodies[:0]
	for {
		for offset < len(text) && !s.stops[text[offset]] {
			offset++
		}
		if offset == len(text) {
			break
		}
		offset = s.step(offset)
		if offset == unknown {
			return Rest(text, start)
		}
		if len(s.open) == 0 && len(s.cuts) > 0 && s.lastCut() >= offset-len("\r\n") {
			s.offset = s.lastCut()
			return s.newPiece(source.Span{Start: start, End: s.offset}, false)
		}
	}
	if len(s.open) > 0 {
		return Rest(text, start)
	}
	return s.newPiece(source.Span{Start: start, End: len(text)}, true)
}

func (s *Skimmer) newPiece(span source.Span, last bool) *Piece {
	return newPiece(span, last, nil, s.bodies, &s.filler)
}

// step passes over the token at offset.
func (s *Skimmer) step(offset int) int {
	sign := s.text[offset]
	if s.ignored > 0 && strings.IndexByte(punctuation, sign) >= 0 {
		return offset + 1
	}
	switch sign {
	case '(':
		return s.push(')', offset, offset+1)
	case '[':
		return s.push(']', offset, offset+1)
	case '{':
		return s.push('}', offset, offset+1)
	case ')', ']', '}':
		return s.close(sign, offset)
	case ';':
		s.mayCut(offset + 1)
		return offset + 1
	case '/':
		if end := s.commentEnd(offset); end != offset {
			s.comments = source.Span{Start: s.codeBefore(offset), End: end}
			s.noteFiller(offset, end)
			return end
		}
	}
	return s.dialect.pass(s, offset)
}

func (s *Skimmer) push(closer byte, offset, start int) int {
	if len(s.open) == maxNesting {
		return unknown
	}
	b := bracket{closer: closer, start: start, code: s.codeBefore(offset), cuts: len(s.cuts), bodies: len(s.bodies)}
	b.whole = closer == '}' && b.code > 0 &&
		(s.text[b.code-1] == ')' && s.isKeyword(s.closed.code, "switch") || s.isKeyword(b.code, "enum"))
	if closer == conditional && len(s.open) > 0 {
		b.whole = s.open[len(s.open)-1].whole
	}
	s.open = append(s.open, b)
	return start
}

// substitution closes the "${" of a JavaScript template.
const substitution = '`'

func (s *Skimmer) close(sign byte, offset int) int {
	s.leaveBranches()
	switch {
	case sign == '}' && s.pop(substitution, offset, false):
		return s.passTemplate(offset)
	case !s.pop(sign, offset, sign == '}'):
		return unknown
	case sign == '}', sign == ')' && s.text[offset-1] == '}':
		s.mayCut(offset + 1)
	}
	return offset + 1
}

// pop closes the innermost bracket, if it has this closer. Its contents become a body if they can.
func (s *Skimmer) pop(closer byte, offset int, isBody bool) bool {
	if len(s.open) == 0 || s.open[len(s.open)-1].closer != closer {
		return false
	}
	b := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	s.closed = b
	if offset-b.start >= s.grain {
		// The closer's line stays outside, for a comment that trails it.
		end := len(bytes.TrimRight(s.text[:offset], " \t")) - 1
		if isPattern(s.text[attach.SkipSpace(s.text, offset+1):]) {
			s.bodies = s.bodies[:b.bodies]
		} else if isBody && !b.whole && s.text[end] == '\n' && end > b.start {
			inner := &body{Start: b.start, End: end, cuts: slices.Clone(s.cuts[b.cuts:]), bodies: slices.Clone(s.bodies[b.bodies:])}
			s.bodies = append(s.bodies[:b.bodies], inner)
		}
	}
	s.cuts = s.cuts[:b.cuts]
	return true
}

// isPattern reports, from what follows a pair of brackets, whether they may hold the name of a variable.
func isPattern(after []byte) bool {
	return attach.StartsWithWord(after, []string{"=", ":", "|", "of", "in"}) && !bytes.HasPrefix(after, []byte("=>"))
}

// mayCut notes a cut at offset, where a statement may have ended.
func (s *Skimmer) mayCut(offset int) {
	if offset == len(s.text) || s.text[offset] != '\n' && s.text[offset] != '\r' || offset-s.lastCut() < s.grain {
		return
	}
	if s.dialect.needsBlankLine && !blankLineAt(s.text, offset) || s.text[offset-1] == ')' && s.endsDecorator(s.closed.code) {
		return
	}
	if startsItem(s.codeAfter(offset), s.language) {
		s.cuts = append(s.cuts, offset)
	}
}

// codeAfter returns the text from the next code on, or nil if a comment does not end.
func (s *Skimmer) codeAfter(offset int) []byte {
	next := attach.SkipSpace(s.text, offset)
	for end := s.commentEnd(next); end != next; end = s.commentEnd(next) {
		if end == unknown {
			return nil
		}
		next = attach.SkipSpace(s.text, end)
	}
	return s.text[next:]
}

// lastCut returns where the innermost bracket's contents start, or were last cut.
func (s *Skimmer) lastCut() int {
	inner := bracket{start: s.offset}
	if len(s.open) > 0 {
		inner = s.open[len(s.open)-1]
	}
	if len(s.cuts) > inner.cuts {
		return s.cuts[len(s.cuts)-1]
	}
	return inner.start
}

// commentEnd returns the end of the comment at offset, or offset itself if there is none.
func (s *Skimmer) commentEnd(offset int) int {
	if offset == len(s.text) || s.text[offset] != '/' {
		return offset
	}
	length, certain := s.language.CommentLength(s.text[offset:])
	if !certain {
		return unknown
	}
	return offset + length
}

// codeBefore returns where the code before offset ends.
func (s *Skimmer) codeBefore(offset int) int {
	for offset > 0 && s.text[offset-1] <= ' ' {
		offset--
	}
	if s.comments.Start < offset && offset <= s.comments.End {
		return s.comments.Start
	}
	return offset
}

// wordBefore returns the word that ends at offset.
func (s *Skimmer) wordBefore(offset int) []byte {
	start := offset
	for start > 0 && (attach.IsWordByte(s.text[start-1]) || s.text[start-1] == '$' || s.text[start-1] >= 0x80) {
		start--
	}
	return s.text[start:offset]
}

// passQuoted returns the end of the string that the quote at offset opens.
func (s *Skimmer) passQuoted(offset int, multiline bool) int {
	text, quote := s.text, s.text[offset]
	for offset++; offset < len(text); offset++ {
		switch c := text[offset]; {
		case c == quote:
			return offset + 1
		case c == '\\':
			offset = s.passEscape(offset) - 1
		case c == '\n' && !multiline:
			return unknown
		}
	}
	return unknown
}

// passEscape passes over a backslash and the character or line end after it.
func (s *Skimmer) passEscape(offset int) int {
	if bytes.HasPrefix(s.text[offset+1:], []byte("\r\n")) {
		offset++
	}
	return min(offset+2, len(s.text))
}

// passTo returns the end of the first closer at or after offset.
func (s *Skimmer) passTo(offset int, closer string) int {
	if i := bytes.Index(s.text[offset:], []byte(closer)); i >= 0 {
		return offset + i + len(closer)
	}
	return unknown
}

func isOneOf(word []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return string(word) == other })
}
