package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation"
)

// TitleOf returns the heading of the section that an anchor names or lies in, or "". The page may be nil.
func (p *Page) TitleOf(name string) string {
	if p == nil {
		return ""
	}
	if section := p.SectionNamed(name); section != nil {
		return section.Title
	}
	return ""
}

// SplitTitle separates a title such as "LLP 0042: Tokens" or "17. Tokens" into its number and its words.
// A title that starts with no number, such as "3D rendering", is all words.
func SplitTitle(title, series string) (number, words string) {
	const separators = " :.-–—"
	rest := title
	if len(title) > len(series) && strings.EqualFold(title[:len(series)], series) {
		rest = strings.TrimLeft(title[len(series):], separators)
	}
	after := strings.TrimLeft(rest, "0123456789.")
	number = strings.TrimSuffix(rest, after)
	if next, _ := utf8.DecodeRuneInString(after); number == "" || unicode.IsLetter(next) && !strings.HasSuffix(number, ".") {
		return "", title
	}
	return strings.TrimRight(number, "."), strings.TrimLeft(after, separators)
}

// WithoutNumber returns a document's title, less its number if it starts with that.
func WithoutNumber(title string, document annotation.Target) string {
	if number, words := SplitTitle(title, document.Series); number != "" && annotation.NormalNumber(number) == document.Name {
		return words
	}
	return title
}
