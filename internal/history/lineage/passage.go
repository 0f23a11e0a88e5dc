package lineage

import (
	"bytes"
	"sort"
	"unicode"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// passage is the text that an anchor stands for.
type passage struct {
	words     wordSet
	isHeading bool
}

// passageOf is a heading's own text or, if it has none, its subsections'. For any other anchor it is the paragraph.
func passageOf(page *markdown.Index, anchor markdown.Anchor) passage {
	if section := page.HeadingOf(anchor); section != nil {
		if words := wordsOf(page.OwnText(section)); len(words) > 0 {
			return passage{words, true}
		}
		return passage{wordsOf(page.Text[section.Body:section.Span.End]), true}
	}
	next := sort.Search(len(page.Paragraphs), func(i int) bool { return page.Paragraphs[i].End > anchor.Offset })
	for _, paragraph := range page.Paragraphs[next:] {
		// An anchor's tag may be a paragraph of its own.
		if words := wordsOf(page.Text[paragraph.Start:paragraph.End]); len(words) > 0 {
			return passage{words: words}
		}
	}
	return passage{}
}

type wordSet map[string]bool

var anchorMarkup = pattern.Lazy(`\{#[^}\s]*\}|</?a\b[^<>]*>`)

func wordsOf(text []byte) wordSet {
	words := wordSet{}
	for word := range bytes.FieldsFuncSeq(bytes.ToLower(anchorMarkup().ReplaceAll(text, nil)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[string(word)] = true
	}
	return words
}

func (w wordSet) shared(other wordSet) int {
	count := 0
	for word := range other {
		if w[word] {
			count++
		}
	}
	return count
}

// holds reports whether w has nearly all of the words of another passage.
func (w wordSet) holds(other wordSet) bool {
	return len(other) > 0 && 10*w.shared(other) >= 9*len(other)
}

// likeness is the share of all their words that both have.
func (w wordSet) likeness(other wordSet) float64 {
	shared := w.shared(other)
	return float64(shared) / float64(max(1, len(w)+len(other)-shared))
}
