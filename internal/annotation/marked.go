package annotation

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// openingMarks start emphasis or a quotation. Any of otherMarks after one shows that it may not reach the tag.
const openingMarks, otherMarks = `_*~"'“‘«`, "`”’»"

// markedEnd returns where the emphasis or quotation around the tag at an offset ends. If none ends on that line, it returns the next tag's offset.
func (s *scanner) markedEnd(at int, before []byte) int {
	if s.kind != source.Markdown {
		// In code such marks start names too, as in "_cache", so only those that touch the tag count.
		_, before = comment.Split(before)
		before = before[bytes.LastIndexAny(before, " \t(")+1:]
		if bytes.ContainsFunc(before, isWordRune) {
			return s.next
		}
	}
	closer := closerAfter(before)
	if closer == "" {
		return s.next
	}
	target := s.skipBlanks(tagEnd(s.file.Text, at)) - at
	for i := target; i < len(s.line); i++ {
		if !strings.HasPrefix(s.line[i:], closer) || strings.HasSuffix(s.line[:i], closer) {
			continue
		}
		// The same marks may hold the tag alone, or open again within. Then nothing is cut, so that no target is lost.
		if i == target || strings.HasSuffix(s.line[:i], " ") || strings.HasSuffix(s.line[:i], "§") {
			break
		}
		if closesAt(s.line, i, closer) {
			return at + i
		}
	}
	return s.next
}

// closerAfter returns what would close the marks that text leaves open, or nothing.
func closerAfter(text []byte) string {
	last := bytes.LastIndexAny(text, openingMarks+otherMarks)
	if last < 0 {
		return ""
	}
	mark, size := utf8.DecodeRune(text[last:])
	start := len(bytes.TrimRight(text[:last], string(mark)))
	previous, _ := utf8.DecodeLastRune(text[:start])
	next, _ := utf8.DecodeRune(text[last+size:])
	opens := start == 0 || unicode.IsSpace(previous) || previous == '('
	if !strings.ContainsRune(openingMarks, mark) || !opens || unicode.IsSpace(next) {
		return ""
	}
	opener := string(text[start : last+size])
	if mark <= unicode.MaxASCII {
		return opener
	}
	_, closer := quoteAt(opener)
	return closer
}

// closesAt reports whether some marks stand at an offset and end a word. In "a_b", "a_.md" and "a_/b" they do not.
func closesAt(text string, offset int, marks string) bool {
	after, found := strings.CutPrefix(text[offset:], marks)
	if !found || startsWord(after) || startsWithAny(after, marks+"/") {
		return false
	}
	return !strings.HasPrefix(after, ".") || !startsWord(after[1:])
}
