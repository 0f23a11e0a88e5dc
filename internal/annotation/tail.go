package annotation

import (
	"strings"

	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/source"
)

// Gofmt turns these pairs into curly quotes in doc comments.
var gofmtQuotes = strings.NewReplacer("``", "“", "''", "”")

// readTail reads the relation and gloss after a target. It returns any targets chained on without a tag of their own.
func (s *scanner) readTail(found *Annotation, head string, in host) (chained []Annotation) {
	offset := found.Span.End
	line, _ := s.restOfLine(offset)
	relation, used := cutRelation(line)
	for {
		more, length := s.chainedTarget(line[used:], offset+used)
		if length == 0 {
			break
		}
		_, relationLength := cutRelation(line[used+length:])
		chained, used = append(chained, more), used+length+relationLength
	}
	head += line[:used]
	found.Span.End += used

	tail, end := s.gatherTail(offset+used, in)
	gloss := strings.TrimLeft(tail, comment.Blanks)
	if wrapped, length := cutRelation(gloss); used == 0 && length > 0 {
		if _, separated := cutSeparator(gloss[length:]); separated {
			relation, gloss = wrapped, gloss[length:]
		}
	}
	gloss, separated := cutSeparator(gloss)
	// Punctuation straight after the target belongs to a sentence that merely cites it.
	if !separated && strings.ContainsAny(gloss[:1], ".,;!?)]}\"'`*_") && !strings.HasPrefix(tail, " ") {
		tail, gloss = "", ""
	} else if strings.TrimSpace(tail) != "" {
		found.Span.End = end
	}
	found.Relation, found.Raw, found.Gloss = relation, squeeze(head+tail), squeeze(gloss)
	if s.kind == source.Go {
		found.Gloss = gofmtQuotes.Replace(found.Gloss)
	}
	return chained
}

// gatherTail joins the text from offset to the end of the annotation, and returns where its last word ends.
func (s *scanner) gatherTail(offset int, in host) (tail string, end int) {
	var joined strings.Builder
	lines, depth := continuation{scanner: s, in: in}, 0
	for end = offset; ; {
		line, more := s.restOfLine(offset)
		length := len(line)
		if offset+length == s.next { // what leads up to the next annotation is not ours
			line = strings.TrimRight(line, comment.Blanks+"(`/,;")
		}
		for _, closer := range in.closers {
			if before, _, closed := strings.Cut(line, closer); closed {
				line, more = before, false
			}
		}
		if in.parenthesised {
			var closed bool
			line, closed = cutAtUnopened(line, &depth)
			more = more && !closed
		}
		if line = strings.TrimRight(line, comment.Blanks); line != "" {
			joined.WriteString(line)
			end = offset + len(line)
		}
		if more = more && joined.Len() < MaxLength; more {
			offset, more = lines.next(offset + length + 1)
		}
		if !more {
			return joined.String(), end
		}
		joined.WriteByte(' ')
	}
}

// cutAtUnopened cuts text at a ")" that it did not open; depth carries over from line to line.
func cutAtUnopened(text string, depth *int) (string, bool) {
	for i := range len(text) {
		switch text[i] {
		case '(':
			*depth++
		case ')':
			if *depth--; *depth < 0 {
				return text[:i], true
			}
		}
	}
	return text, false
}

// cutRelation reads a leading "[word]" that is not the text of a link, and returns its length with the blanks before it.
func cutRelation(text string) (relation string, length int) {
	inside, ok := strings.CutPrefix(strings.TrimLeft(text, comment.Blanks), "[")
	if !ok {
		return "", 0
	}
	relation, rest, closed := strings.Cut(inside, "]")
	relation = strings.TrimSpace(relation)
	if !closed || relation == "" || !isASCIILetter(rune(relation[0])) || spanOf(relation, isIDRune) < len(relation) || strings.HasPrefix(rest, "(") {
		return "", 0
	}
	return relation, len(text) - len(rest)
}

// cutSeparator drops what stands between a target and its gloss. It reports true for empty text too.
func cutSeparator(text string) (string, bool) {
	text = strings.TrimLeft(text, comment.Blanks)
	for _, separator := range []string{":", "—", "–", "--", "-"} {
		if gloss, ok := strings.CutPrefix(text, separator); ok {
			return gloss, true
		}
	}
	return text, text == ""
}

// chainedTarget reads a numbered document that is joined to the one before it, and returns how much of text that takes.
func (s *scanner) chainedTarget(text string, offset int) (Annotation, int) {
	rest := strings.TrimLeft(text, comment.Blanks)
	joined := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, "/,;+& "), "and "), comment.Blanks)
	if len(joined) == len(rest) {
		return Annotation{}, 0
	}
	cited, ok := s.grammar.numbered(joined)
	if !ok || cited.malformed != "" {
		return Annotation{}, 0
	}
	start := len(text) - len(joined)
	return Annotation{
		Span:      source.Span{Start: offset + start, End: offset + start + cited.end},
		Raw:       squeeze(joined[:cited.end]),
		Malformed: "a second target needs its own " + Tag,
	}, start + cited.end
}
