package mention

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
)

// readPaths adds the paths in running text, and keeps later readers out of them and of URLs.
func (t *Text) readPaths() {
	t.take(t.urls())
	var words []source.Span
	for at := range occurrences(t.Text, ".") {
		length := t.finder.extensionAt(t.Text[at:])
		if length == 0 || t.isTaken(at) {
			continue
		}
		if word, ok := t.pathEndingAt(at, at+length); ok {
			words = append(words, word)
		}
	}
	for _, word := range words {
		if m, ok := t.path(word); ok {
			t.follow(&m)
			t.Mentions = append(t.Mentions, m)
		}
	}
	t.take(words)
}

// extensionAt measures the longest sought extension that starts text.
func (f *Finder) extensionAt(text []byte) (length int) {
	for _, extension := range f.extensions {
		if len(text) >= len(extension) && text[len(extension)-1] == extension[len(extension)-1] && string(text[:len(extension)]) == extension {
			length = max(length, len(extension))
		}
	}
	return length
}

// occurrences yields each offset at which text holds a word.
func occurrences(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(word) {
			i := bytes.Index(text[from:], []byte(word))
			from += i
			if i < 0 || !yield(from) {
				return
			}
		}
	}
}

func (t *Text) urls() (spans []source.Span) {
	end := 0
	for at := range occurrences(t.Text, "://") {
		if at < end {
			continue
		}
		rest := t.Text[at:]
		end = len(t.Text)
		if i := bytes.IndexAny(rest, " \t\r\n\"'`<>)]"); i >= 0 {
			end = at + i
		}
		spans = append(spans, source.Span{Start: at, End: end})
	}
	return spans
}

// isWordRune leaves out the scripts that put no space between a word and its neighbour.
func isWordRune(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && (r <= unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isPathRune(r rune) bool { return isWordRune(r) || strings.ContainsRune("/._-+%@", r) }

// pathEndingAt returns the word that ends with an extension, and false if it goes on or is part of a pattern.
func (t *Text) pathEndingAt(dot, end int) (source.Span, bool) {
	rest := t.restOfLine(end)
	if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "._-")); isWordRune(next) && !strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "/") && isWordRune(next) {
		return source.Span{}, false
	}
	before := t.startOfLine(dot)
	outside := bytes.TrimRightFunc(before, isPathRune)
	word := before[len(outside):]
	if bytes.HasPrefix(word, []byte("//")) { // a comment's opener
		word = bytes.TrimLeft(word, "/")
	}
	word = bytes.TrimPrefix(word, []byte("@"))
	last, _ := utf8.DecodeLastRune(outside)
	// Asterisks after a blank or a bracket open emphasis.
	beforeStars, _ := utf8.DecodeLastRune(bytes.TrimRight(outside, "*"))
	isGlob := last == '*' && (isPathRune(beforeStars) || len(word) > 0 && strings.ContainsRune("/.-_", rune(word[0])) && !bytes.Contains(word, []byte("./")))
	isPattern := isGlob || strings.ContainsRune(`$}>~\`, last) && (last != '>' || len(word) > 0 && !isWordRune(rune(word[0])))
	return source.Span{Start: dot - len(word), End: end}, len(word) > 0 && !isPattern && !bytes.HasSuffix(word, []byte("/"))
}

// commonNames are the documents that a comment may name without meaning this repository's.
var commonNames = []string{"readme", "changelog", "contributing", "license", "agents", "claude", "skill", "index"}

func (t *Text) path(word source.Span) (Mention, bool) {
	written := string(t.Text[word.Start:word.End])
	style, skipped := t.styleOf(written)
	word.Start += skipped
	written = written[skipped:]
	line := t.restOfLine(word.Start)
	if len(line) < len(written) {
		return Mention{}, false
	}
	m := Mention{Style: style, Named: path.Join(style.Base, annotation.Unescape(written)), Annotation: annotation.UntaggedPath(line, len(written), word.Start)}
	stem := strings.ToLower(strings.TrimSuffix(written, path.Ext(written)))
	if m.Anchor == "" && skipped == 0 && (slices.Contains(commonNames, stem) || !strings.Contains(written, "/") && !slices.Contains(documentExtensions, path.Ext(written))) {
		m.Doubt = CommonName
	}
	return m, true
}
