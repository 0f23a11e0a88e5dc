package annotation

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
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
		s := scanner{grammar: g, file: file, kind: source.KindOf(file.Path), doxygen: isDoxygenFile(file.Path)}
		var cells *notebook
		if strings.HasSuffix(file.Path, ".ipynb") {
			if read, ok := readNotebook(file.Text); ok {
				cells, s.file = read, &source.File{Path: file.Path, Text: read.text}
			}
		}
		for s.next = s.nextTag(0); s.next < len(s.file.Text); s.found = s.found[:0] {
			at := s.next
			s.next = s.nextTag(at + len(Tag))
			s.read(at)
			for _, found := range s.found {
				if cells != nil {
					found = cells.located(found)
				}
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
	// doxygen is set if Doxygen may read the file's comments.
	doxygen bool
	// next is where the tag after the current one starts, which no annotation reads past.
	next int
	// end is next or, sooner, the end of the emphasis or quotation around the current tag.
	end int
	// found holds what the current tag gave: its annotation, and any targets chained to it.
	found []Annotation
	// line is a copy of the current tag's line, from lineStart on. The parts of an annotation share it.
	line      string
	lineStart int
}

// text returns a part of the file, in memory of its own.
func (s *scanner) text(start, end int) string {
	if s.lineStart <= start && end <= s.lineStart+len(s.line) {
		return s.line[start-s.lineStart : end-s.lineStart]
	}
	return string(s.file.Text[start:end])
}

// shared returns words from the current line, if they are in it, so that their copy can be freed.
func (s *scanner) shared(words string) string {
	if at := strings.Index(s.line, words); at >= 0 {
		return s.line[at : at+len(words)]
	}
	return words
}

// restOfLine returns the text from offset to the end of its line, the annotation's end or the length limit.
func (s *scanner) restOfLine(offset int) (text string, endsLine bool) {
	window := s.file.Text[offset:min(s.end, offset+MaxLength)]
	line, _, endsLine := bytes.Cut(window, []byte{'\n'})
	return s.text(offset, offset+len(line)), endsLine
}

// skipBlanks returns the offset of the first character at or after offset that is not a blank.
func (s *scanner) skipBlanks(offset int) int {
	return len(s.file.Text) - len(bytes.TrimLeft(s.file.Text[offset:], comment.Blanks))
}

func (s *scanner) read(at int) {
	s.end = s.next
	s.line, _ = s.restOfLine(at)
	before := s.file.Text[max(s.file.LineStart(at), at-lookBack):at]
	s.lineStart, s.end = at, s.markedEnd(at, before)
	start := tagEnd(s.file.Text, at)
	in := s.hostOf(at, before)
	var found Annotation
	offset := s.readLeadingRelation(&found, s.skipBlanks(start))
	cited, lead, ok := s.readTarget(offset, in)
	if !ok {
		offset, found = s.skipBlanks(start), Annotation{}
		cited, lead, ok = s.readLabelledLink(offset)
	}
	if !ok || !s.isOurs(&cited, at, in) {
		return
	}
	found.Span, found.HeadEnd = source.Span{Start: at, End: cited.end}, cited.end
	found.TargetSpan, found.AnchorSpan, found.AnchorClause = cited.targetSpan, cited.anchorSpan, cited.clause
	found.Target, found.Anchor, found.AnchorForm, found.Label = cited.target, cited.anchor, cited.form, cited.label
	found.SlugSpan = source.Span{Start: cited.targetSpan.End, End: cited.targetSpan.End + cited.slugLength}
	found.InLink, found.anchorInProse = cited.inLink, cited.anchorInProse
	found.Malformed, found.Tentative = cited.malformed, cited.tentative
	head := s.text(at, offset) + lead
	if found.Malformed != "" {
		line, _ := s.restOfLine(cited.end)
		found.takeRelation(line, cited.end)
		found.Raw = squeeze(head)
		s.found = append(s.found, found)
		return
	}
	chained := s.readTail(&found, head, in.within(cited.closer))
	s.found = append(s.found, found)
	s.found = append(s.found, chained...)
}

// readLeadingRelation reads a relation that stands before the target, and returns where the target starts.
func (s *scanner) readLeadingRelation(found *Annotation, offset int) int {
	if !bytes.HasPrefix(s.file.Text[offset:], []byte("[")) {
		return offset
	}
	line, _ := s.restOfLine(offset)
	if cited, ok := s.grammar.cite(line); ok && cited.malformed == "" {
		return offset
	}
	rest := line[found.takeRelation(line, offset):]
	return offset + len(line) - len(trimBlanks(strings.TrimPrefix(rest, ":")))
}

// isOurs weighs a target against the other tools that use the tag, and marks it if it may be theirs.
func (s *scanner) isOurs(cited *parsedTarget, at int, in host) bool {
	name := cited.target.Name
	if before := s.file.Text[:at]; bytes.HasSuffix(before, []byte("](")) { // the address of a link, as Documenter has it
		return cited.isCertain() && (cited.target.Kind != Path || isPath(name))
	}
	if cited.target.Kind != Path || cited.target.IsRelative() {
		return true
	}
	switch {
	case cited.end == s.next && s.next < len(s.file.Text) && strings.HasSuffix(name, "/"): // the slash joins two tags
		return false
	case in.documents && cited.anchor == "" && source.KindOf(name) != source.Markdown:
		// Doxygen finds a source file, and on its own pages any example, by the last parts of its path.
		cited.tentative = isDoxygenFile(name) || !isPath(name) || strings.HasSuffix(s.file.Path, ".dox")
	case cited.tentative && in.opens:
		rest, _ := s.restOfLine(cited.end)
		cited.tentative = !endsHead(rest)
	}
	return true
}

// readTarget returns the target at offset, with offsets in the file, and its text.
// A line that ends after the tag, the series name or the target goes on at the next comment line.
func (s *scanner) readTarget(offset int, in host) (cited parsedTarget, written string, ok bool) {
	text, endsLine := s.restOfLine(offset)
	word := strings.TrimRight(text, comment.Blanks)
	if endsLine && (word == "" || s.grammar.isSeries(word)) {
		if below, wraps := s.wrappedText(offset+len(text)+1, in); wraps {
			if word == "" {
				in.opens = false
				cited, written, ok = s.readTarget(below, in)
				return cited, " " + written, ok
			}
			more, _ := s.restOfLine(below)
			joined := word + " " + more
			cited, ok = s.grammar.cite(joined)
			if ok && cited.malformed == "" && cited.target.Kind == Numbered {
				written = joined[:cited.end]
				cited.shift(below - len(word) - 1)
				cited.targetSpan.Start = offset
				return cited, written, true
			}
		}
	}
	cited, ok = s.grammar.cite(text)
	if !ok {
		cited, ok = s.grammar.unreadable(text, in.opens && !in.documents)
	}
	written = text[:cited.end]
	rest := trimBlanks(word[min(len(word), cited.end):])
	cited.shift(offset)
	if ok && endsLine && in.runsOn && cited.takesAnchor() && (rest == "" || rest == "#" || rest == "§") {
		written += s.readWrappedAnchor(&cited, rest, offset+len(text)+1, in)
	}
	return cited, written, ok
}

// readWrappedAnchor adds the anchor that opens the line at start, and returns its text. Sign is what ended the line above.
func (s *scanner) readWrappedAnchor(cited *parsedTarget, sign string, start int, in host) string {
	below, wraps := s.wrappedText(start, in)
	if !wraps {
		return ""
	}
	line, _ := s.restOfLine(below)
	anchored, ok := cutWrappedAnchor(sign + line)
	if !ok {
		return ""
	}
	targetEnd := cited.end
	cited.takeAnchor(anchored, below-len(sign))
	cited.anchorInProse = !endsHead((sign + line)[anchored.end:])
	if sign != "" {
		cited.clause.Start = targetEnd
	}
	return " " + (sign + line)[:anchored.end]
}

// squeeze makes each run of blanks one space, and trims the ends.
func squeeze(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > unicode.MaxASCII) && unicode.IsSpace(r) }) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
