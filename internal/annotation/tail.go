package annotation

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// Gofmt turns these pairs into curly quotes in doc comments.
var gofmtQuotes = strings.NewReplacer("``", "“", "''", "”")

// readTail reads the relation and gloss after a target. It returns any targets chained on without a tag of their own.
func (s *scanner) readTail(found *Annotation, head string, in host) (chained []Annotation) {
	offset := found.Span.End
	line, _ := s.restOfLine(offset)
	used := found.takeRelation(line, offset)
	found.HeadEnd += used
	if joined, ok := found.joinedName(line, offset); ok {
		_, relationLength := cutRelation(line[len(joined.Raw):])
		chained, used = append(chained, joined), len(joined.Raw)+relationLength
	}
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
	gloss := trimBlanks(tail)
	if _, length := cutRelation(gloss); used == 0 && length > 0 {
		if _, separated := cutSeparator(gloss[length:]); separated {
			start := offset + bytes.IndexByte(s.file.Text[offset:], '[')
			line, _ = s.restOfLine(start)
			length = found.takeRelation(line, start)
			if length > 0 {
				found.HeadEnd, gloss = start+length, gloss[length:]
			}
		}
	}
	gloss, separated := cutSeparator(gloss)
	// Punctuation straight after the target belongs to a sentence that merely cites it.
	if !separated && strings.ContainsAny(gloss[:1], ".,;!?)]}\"'`*_") && !strings.HasPrefix(tail, " ") {
		tail, gloss = "", ""
	} else if strings.TrimSpace(tail) != "" {
		found.Span.End = end
	}
	if closer := in.ownCloser; closer != "" && bytes.HasPrefix(s.file.Text[found.Span.End:s.next], []byte(closer)) {
		if found.HeadEnd == found.Span.End {
			found.HeadEnd += len(closer)
		}
		found.Span.End += len(closer)
		tail += closer
	}
	found.Raw, found.Gloss = s.shared(squeeze(head+tail)), s.shared(squeeze(gloss))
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
		line = strings.TrimRight(line, comment.Blanks)
		if line != "" {
			joined.WriteString(line)
			end = offset + len(line)
		}
		if !more || joined.Len() >= MaxLength {
			return joined.String(), end
		}
		offset, more = lines.next(offset + length + 1)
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
			*depth--
			if *depth < 0 {
				return text[:i], true
			}
		}
	}
	return text, false
}

// cutRelation reads a leading "[word]" that is not the text of a link, and returns its length with the blanks before it.
func cutRelation(text string) (relation string, length int) {
	inside, ok := strings.CutPrefix(trimBlanks(text), "[")
	if !ok {
		return "", 0
	}
	relation, rest, closed := strings.Cut(inside, "]")
	relation = strings.TrimSpace(relation)
	word := strings.TrimSuffix(relation, " by") // a slip for "-by"
	if !closed || word == "" || !isASCIILetter(rune(word[0])) || !isAll(word, isIDRune) || strings.HasPrefix(rest, "(") {
		return "", 0
	}
	return relation, len(text) - len(rest)
}

// takeRelation reads the relation that starts text, which lies at offset, and returns how much of text that takes.
func (a *Annotation) takeRelation(text string, offset int) int {
	relation, length := cutRelation(text)
	if length > 0 {
		start := offset + strings.Index(text, relation)
		a.Relation, a.RelationSpan = relation, source.Span{Start: start, End: start + len(relation)}
	}
	return length
}

// endsHead reports whether text is what may follow a whole target: a relation, a separator or nothing.
func endsHead(text string) bool {
	_, length := cutRelation(text)
	_, separated := cutSeparator(text)
	return length > 0 || separated || strings.HasPrefix(trimBlanks(text), comment.Stars.Close)
}

// cutSeparator drops what stands between a target and its gloss. It reports true for empty text too.
func cutSeparator(text string) (string, bool) {
	text = trimBlanks(text)
	for _, separator := range []string{":", "：", "—", "–", "--", "-"} {
		if gloss, ok := strings.CutPrefix(text, separator); ok {
			return gloss, true
		}
	}
	return text, text == ""
}

// joinedName reads the name that ends "store.go:Rotate" or "LLP 42#tokens/rotation". It would otherwise pass for a gloss, and the reference for clean.
// Text follows the citation, and lies at offset.
func (a *Annotation) joinedName(text string, offset int) (Annotation, bool) {
	advice := ""
	switch kind := source.KindOf(a.Target.Name); {
	case strings.HasPrefix(text, ":") && a.Anchor == "" && a.Target.Kind == Path && (kind == source.Go || kind == source.Code):
		advice = `a symbol follows "#", and a gloss a colon and a space`
	case strings.HasPrefix(text, "/") && a.Anchor != "" && a.AnchorForm == Fragment:
		advice = "an anchor has no slash, and a second one needs its own " + Tag
	default:
		return Annotation{}, false
	}
	end := 1 + anchorLength(text[1:])
	span := source.Span{Start: offset, End: offset + end}
	return Annotation{Span: span, HeadEnd: span.End, Raw: text[:end], Malformed: advice}, startsWord(text[1:]) && endsHead(text[end:])
}

// chainedTarget reads a target or anchor that is joined to the one before it, and returns how much of text that takes.
func (s *scanner) chainedTarget(text string, offset int) (Annotation, int) {
	rest := trimBlanks(text)
	if gloss, separated := cutSeparator(rest); separated {
		// A gloss that is one anchor and no more was meant as the anchor.
		rest = trimBlanks(gloss)
		if !startsWithAny(rest, "#§") || strings.Contains(strings.TrimSpace(rest), " ") {
			return Annotation{}, 0
		}
	}
	joined := trimBlanks(strings.TrimPrefix(strings.TrimLeft(rest, "/,;+&，、 "), "and "))
	hasJoiner := len(joined) < len(rest)
	advice := "a second target needs its own " + Tag
	cited, ok := s.grammar.cite(joined)
	switch digits := numberLength(joined); {
	case startsWithAny(joined, "#§"):
		cited, ok = cutAnchor(joined, false)
		ok = ok && (cited.form != Fragment || !isAll(cited.anchor, isDigit))
		advice = "an anchor must follow its document, as in " + Tag + " LLP 0042#anchor, and a second one needs its own " + Tag
	case ok:
		// A URL is never checked, so nothing is lost.
		ok = cited.isCertain() && cited.target.Kind != URL && (hasJoiner || startsWord(joined) && endsHead(joined[cited.end:]))
	case digits > 0 && hasJoiner:
		cited.end = digits
		ok = endsHead(joined[digits:]) || startsWithAny(joined[digits:], ",#")
	}
	if !ok {
		return Annotation{}, 0
	}
	start := len(text) - len(joined)
	span := source.Span{Start: offset + start, End: offset + start + cited.end}
	return Annotation{Span: span, HeadEnd: span.End, Raw: squeeze(joined[:cited.end]), Malformed: advice}, start + cited.end
}
