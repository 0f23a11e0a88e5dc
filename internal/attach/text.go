package attach

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

const space = comment.Blanks + "\n"

// SkipSpace returns the offset of the first text at or after from, or the text's length.
func SkipSpace(text []byte, from int) int {
	for from < len(text) && (text[from] == ' ' || text[from] == '\t' || text[from] == '\n') {
		from++
	}
	if from < len(text) && text[from] > ' ' && text[from] < utf8.RuneSelf {
		return from
	}
	return len(text) - len(bytes.TrimLeft(text[from:], space))
}

// SkipSpaceBack returns where the last text before offset ends, or 0.
func SkipSpaceBack(text []byte, offset int) int { return len(bytes.TrimRight(text[:offset], space)) }

// nextText returns the offset of the first text at or after from, and the newlines before it.
func nextText(text []byte, from int) (next, newlines int) {
	next = SkipSpace(text, from)
	return next, bytes.Count(text[from:next], []byte{'\n'})
}

// StartsLine reports whether only blanks come before offset on its line.
func StartsLine(file *source.File, offset int) bool {
	before := bytes.TrimRight(file.Text[:offset], comment.Blanks)
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// ClosesScope reports whether text, which must not be empty, starts with a bracket or word that can end a scope.
func (l *Language) ClosesScope(text []byte) bool {
	return text[0] == '}' || text[0] == ')' || text[0] == ']' || StartsWithWord(text, l.Closers)
}

// StartsWithWord reports whether text starts with one of the words or signs, and not with a longer word.
func StartsWithWord(text []byte, words []string) bool {
	for _, word := range words {
		if len(text) == 0 || text[0] != word[0] {
			continue
		}
		rest, ok := bytes.CutPrefix(text, []byte(word))
		if ok && (len(rest) == 0 || !IsWordByte(rest[0]) || !IsWordByte(word[len(word)-1])) {
			return true
		}
	}
	return false
}

// IsWordByte reports whether c is an ASCII letter, a digit or an underscore.
func IsWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func hasAnyPrefix(text []byte, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) })
}

// CommentLength returns the length of the comment that text starts with, or 0 if it starts with none.
// It returns false for a comment that does not end, or whose end only a parser can find.
func (l *Language) CommentLength(text []byte) (length int, certain bool) {
	if hasAnyPrefix(text, l.Unscreened) {
		return 0, false
	}
	for _, delimiters := range l.BlockComments {
		if bytes.HasPrefix(text, []byte(delimiters.Open)) {
			return blockLength(delimiters, text)
		}
	}
	if !hasAnyPrefix(text, l.LineComments) {
		return 0, true
	}
	for {
		line, _, more := bytes.Cut(text[length:], []byte("\n"))
		content := bytes.TrimSuffix(line, []byte("\r"))
		if !more || !l.Splices || !bytes.HasSuffix(content, []byte(`\`)) {
			return length + len(content), true
		}
		length += len(line) + 1
	}
}

func blockLength(d comment.Pair, text []byte) (length int, certain bool) {
	opener, closer := []byte(d.Open), []byte(d.Close)
	length, nextClose := len(opener), -1
	for depth := 1; depth > 0; {
		if nextClose < length {
			nextClose = indexFrom(text, closer, length)
		}
		if nextClose == len(text) {
			return 0, false
		}
		if !d.Nested {
			return nextClose + len(closer), true
		}
		// In "/*/" the opener comes first, and takes the star.
		if i := bytes.Index(text[length:nextClose+1], opener); i >= 0 {
			depth, length = depth+1, length+i+len(opener)
		} else {
			depth, length = depth-1, nextClose+len(closer)
		}
	}
	return length, true
}
