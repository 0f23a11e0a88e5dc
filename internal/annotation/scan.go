package annotation

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/source"
)

// MaxLength bounds how much of one line an annotation takes, and how long its gloss grows.
const MaxLength = 2000

// Scan returns all the annotations of a file.
func (g *Grammar) Scan(file *source.File) []Annotation { return slices.Collect(g.Each(file)) }

// Each yields the annotations of a file in order. They share no memory with its text.
//
// @ref LLP 0001#one-grammar [implements]: annotations are found in the text, before any parse
func (g *Grammar) Each(file *source.File) iter.Seq[Annotation] {
	return func(yield func(Annotation) bool) {
		s := scanner{grammar: g, file: file, kind: source.KindOf(file.Path)}
		for s.next = s.nextTag(0); s.next < len(file.Text); s.found = s.found[:0] {
			at := s.next
			s.next = s.nextTag(at + len(Tag))
			s.read(at)
			for _, found := range s.found {
				if !yield(found) {
					return
				}
			}
		}
	}
}

type scanner struct {
	grammar *Grammar
	file    *source.File
	kind    source.Kind
	// next is where the tag after the current one starts, which no annotation reads past.
	next int
	// found holds what the current tag gave: its annotation, and any targets chained to it.
	found []Annotation
}

// nextTag finds a tag that is a word of its own and may have a target after it.
func (s *scanner) nextTag(from int) int {
	for text := s.file.Text; ; {
		i := bytes.Index(text[from:], []byte(Tag))
		if i < 0 {
			return len(text)
		}
		at := from + i
		from = at + len(Tag)
		before, _ := utf8.DecodeLastRune(text[:at])
		after, _ := utf8.DecodeRune(text[from:])
		if !isWordRune(before) && strings.ContainsRune(comment.Blanks+":\n", after) {
			return at
		}
	}
}

// restOfLine returns the text from offset to the end of its line, the next tag or the length limit.
func (s *scanner) restOfLine(offset int) (text string, endsLine bool) {
	window := s.file.Text[offset:min(s.next, offset+MaxLength)]
	line, _, endsLine := bytes.Cut(window, []byte{'\n'})
	return string(line), endsLine
}

// skipBlanks returns the offset of the first character at or after offset that is not a blank.
func (s *scanner) skipBlanks(offset int) int {
	return len(s.file.Text) - len(bytes.TrimLeft(s.file.Text[offset:], comment.Blanks))
}

func (s *scanner) read(at int) {
	start := at + len(Tag)
	if s.file.Text[start] == ':' {
		start++
	}
	in := s.hostOf(at)
	cited, lead, ok := s.readTarget(s.skipBlanks(start), in)
	if !ok {
		return
	}
	found := Annotation{
		Span:       source.Span{Start: at, End: cited.end},
		TargetSpan: cited.targetSpan, AnchorSpan: cited.anchorSpan,
		Target: cited.target, Anchor: cited.anchor, Malformed: cited.malformed,
	}
	head := string(s.file.Text[at:start]) + " " + lead
	if found.Malformed != "" {
		found.Raw = squeeze(head)
		s.found = append(s.found, found)
		return
	}
	chained := s.readTail(&found, head, in)
	s.found = append(append(s.found, found), chained...)
}

// readTarget returns the citation at offset, with offsets in the file, and its text.
// A line that ends after the tag or the series name goes on at the next comment line.
func (s *scanner) readTarget(offset int, in host) (cited citation, written string, ok bool) {
	text, endsLine := s.restOfLine(offset)
	word := strings.TrimRight(text, comment.Blanks)
	if endsLine && (word == "" || slices.Contains(s.grammar.Series, strings.ToUpper(word))) {
		if below, wraps := s.wrappedText(offset+len(text)+1, in); wraps {
			if word == "" {
				return s.readTarget(below, in)
			}
			more, _ := s.restOfLine(below)
			joined := word + " " + more
			if cited, ok = s.grammar.cite(joined); ok && cited.malformed == "" {
				written = joined[:cited.end]
				cited.shift(below - len(word) - 1)
				cited.targetSpan.Start = offset
				return cited, written, true
			}
		}
	}
	cited, ok = s.grammar.cite(text)
	written = text[:cited.end]
	cited.shift(offset)
	return cited, written, ok
}

// squeeze makes each run of blanks one space, and trims the ends.
func squeeze(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
