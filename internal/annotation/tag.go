package annotation

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/text/comment"
)

// Mentioned reports whether text may hold an annotation.
func Mentioned(text []byte) bool { return indexTag(text, 0) < len(text) }

// indexTag finds the tag's letters in either case, and returns the length of text if they are not there.
func indexTag(text []byte, from int) int {
	const lower = 0x20
	for {
		i := bytes.IndexByte(text[from:], Tag[0])
		if i < 0 || from+i+len(Tag) > len(text) {
			return len(text)
		}
		from += i + 1
		if text[from]|lower == Tag[1] && text[from+1]|lower == Tag[2] && text[from+2]|lower == Tag[3] {
			return from - 1
		}
	}
}

// tagEnd returns where the tag at an offset ends, with any plural and the sign that joins it to a target.
func tagEnd(text []byte, at int) int {
	rest := text[at+len(Tag):]
	for _, suffix := range [...]string{"s", "S", ":", "：", "=", "-"} {
		rest = bytes.TrimPrefix(rest, []byte(suffix))
	}
	return len(text) - len(rest)
}

// nextTag finds a tag that is a word of its own and may have a target after it.
func (s *scanner) nextTag(from int) int {
	text := s.file.Text
	for at := indexTag(text, from); at < len(text); at = indexTag(text, at+len(Tag)) {
		if before, _ := utf8.DecodeLastRune(text[:at]); isNameRune(before) {
			continue
		}
		after, _ := utf8.DecodeRune(text[at+len(Tag):])
		if bytes.HasPrefix(text[at:], []byte(Tag)) && strings.ContainsRune(comment.Blanks+":\n", after) || s.startsVariant(at) {
			return at
		}
	}
	return len(text)
}

// startsVariant reports whether another spelling of the tag, which is common in prose and code, is meant as one here.
func (s *scanner) startsVariant(at int) bool {
	end := tagEnd(s.file.Text, at)
	line, _, _ := bytes.Cut(s.file.Text[end:min(len(s.file.Text), end+lookBack)], []byte{'\n'})
	text := string(line)
	if trimBlanks(text) == "" { // the target may be on the next line
		return end == at+len(Tag)
	}
	if last := rune(s.file.Text[end-1]); last == '=' || last == '-' || isASCIILetter(last) && !startsWithAny(text, comment.Blanks+"([{（") {
		cited, ok := s.grammar.numbered(text)
		return ok && cited.isCertain()
	}
	text = trimBlanks(text)
	if _, length := cutRelation(text); length > 0 {
		text = trimBlanks(text[length:])
	}
	cited, ok := s.grammar.cite(text)
	if !ok {
		cited, ok = s.grammar.unreadable(text, false)
	}
	return ok && !cited.tentative || ok && cited.malformed == "" && endsHead(text[cited.end:])
}
