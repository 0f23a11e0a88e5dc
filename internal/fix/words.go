package fix

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

var (
	// foreign is where a line stops being a gloss: a second comment, a tag, the end of a template's comment, or a word that tools look for anywhere.
	foreign = pattern.Lazy(`\s(?://|/\*|#[\sA-Za-z]|--\s*\+|@[A-Za-z]+\b(?:[^/]|$))|\*/|-->|[?%#]>|[#%-]\}|` +
		`\b(?:TODO|FIXME|NOLINT\w*|NOSONAR|NOPMD|LCOV_\w+|noqa|nolint|nosec|nosemgrep|ref-check:|gitleaks:|pragma:)`)
	markupTag = pattern.Lazy(`<[A-Za-z/]`)
	// sentenceWord starts a line of prose. A directive starts with a sign or a label, and a list item with a sign or a number.
	sentenceWord = pattern.Lazy("^\\(?`|^[(\"'“]?(?:\\pL[^\\s:=]*|\\d+\\pL*)(?:\\s|$)")
	// directive is a line for some other tool that starts with a plain word.
	directive = pattern.Lazy(`^(?:(?i:\S+[- ](?:disable|enable|ignore|off|on$)|unordered output:|falls? ?through\W*$)|\S+ \S+=|` +
		`(?:pragma|noinspection|export|extern|line|global|eslint|jshint|liquibase|changeset|rollback|region|endregion|SAFETY|IWYU|SPDX)\b)`)
)

// ownWords returns the part of an annotation's span that is surely not someone else's text. The grammar is generous, since
// a long gloss does no harm; here a word is left out unless something shows that it belongs.
func ownWords(file *source.File, found annotation.Annotation, in enclosure) (source.Span, bool) {
	limit, cited := min(found.Span.End, in.end), found.HeadEnd
	if cited > limit {
		return source.Span{}, false
	}
	words := source.Span{Start: found.Span.Start, End: cited}
	if _, balanced := unopenedBracket(file.Text[words.Start:words.End]); !balanced {
		return source.Span{}, false
	}
	if isInSentence(lineBefore(file, words.Start), file.Text[cited:limit]) {
		return words, true
	}
	end := cited + glossLength(file, words, limit)
	for {
		lineEnd := file.LineEnd(words.End)
		if at := foreign().FindIndex(file.Text[words.End:min(lineEnd, end)]); at != nil {
			end = words.End + at[0]
		}
		if lineEnd >= end {
			words.End = max(cited, attach.SkipSpaceBack(file.Text, end))
			return words, true
		}
		words.End = max(cited, attach.SkipSpaceBack(file.Text, lineEnd))
		next, goesOn := in.wordsOn(file, lineEnd+1)
		if !goesOn || next >= end || !wrapsOnto(file, words, next) {
			return words, true
		}
		words.End = next
	}
}

// isInSentence is true of a citation that has a word before it and no separator after it: what follows is the rest of that sentence.
func isInSentence(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(bytes.TrimRight(before, comment.Blanks))
	first, _ := utf8.DecodeRune(bytes.TrimSpace(after))
	return (unicode.IsLetter(last) || unicode.IsDigit(last)) && !strings.ContainsRune(":—–-", first)
}

// glossLength measures the text between a citation and limit, up to what closes a bracket, quote, tag or cell around it.
func glossLength(file *source.File, citation source.Span, limit int) int {
	gloss := file.Text[citation.End:limit]
	length, _ := unopenedBracket(gloss)
	if tag := markupTag().FindIndex(gloss); tag != nil && bytes.Contains(gloss, []byte("</")) {
		length = min(length, tag[0])
	}
	before := lineBefore(file, citation.Start)
	for _, mark := range []string{`"`, "`", "**", "|"} {
		closes := isOpen(before, mark)
		if mark == "|" { // a table's rows need not start with one
			closes = source.KindOf(file.Path) == source.Markdown
		}
		if at := bytes.Index(gloss, []byte(mark)); closes && at >= 0 && !bytes.HasPrefix(bytes.TrimSpace(before), []byte("/**")) {
			length = min(length, at)
		}
	}
	return length
}

// unopenedBracket returns the offset of the first bracket that text closes but did not open, or its length.
// It reports whether every bracket is paired.
func unopenedBracket(text []byte) (offset int, balanced bool) {
	depth := 0
	for i, c := range text {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth < 0 {
			return i, false
		}
	}
	return len(text), depth == 0
}

// fullLine is the narrowest width at which people and formatters wrap comments.
const fullLine = 60

// wrapsOnto reports whether the words at next go on with a gloss: they read as prose, and something shows that the line above was broken.
func wrapsOnto(file *source.File, words source.Span, next int) bool {
	line := bytes.TrimSpace(file.Text[next:file.LineEnd(next)])
	if at := foreign().FindIndex(line); at != nil && at[0] == 0 {
		return false
	}
	if isDirective(line) || !sentenceWord().Match(line) {
		return false
	}
	above, below := bytes.Fields(file.Text[words.Start:words.End]), bytes.Fields(line)
	last, first := string(above[len(above)-1]), string(below[0])
	switch {
	case strings.ContainsAny(last[len(last)-1:], ".!?"):
		return false
	case strings.ContainsAny(last[len(last)-1:], ",;:-"), isConnective(last), isConnective(first):
		return true
	}
	return words.End-file.LineStart(words.End)+len(first) >= fullLine
}

// isDirective reports whether the words of a comment's line may be meant for a tool.
func isDirective(line []byte) bool {
	first, _, _ := bytes.Cut(line, []byte{' '})
	return bytes.HasPrefix(first, []byte("+")) || bytes.ContainsAny(first, ":=") || directive().Match(line)
}

// isConnective is true of a word, in lower case, that can neither end a sentence nor start one.
func isConnective(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "so", "that", "which", "because", "when", "if", "of", "to", "in", "for", "with", "by", "from", "as", "is", "are", "than", "—":
		return true
	}
	return false
}
