package resolve

import (
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
)

// HeadingNamed finds the section that words such as "Token rotation" name, and returns its anchor and how many
// bytes of words name it. If open is set, words in lower case may follow the name.
func HeadingNamed(page *corpus.Page, words string, open bool) (anchor string, length int, ok bool) {
	// No heading is longer, and the bound keeps the search short.
	const maxLength = 200
	for length = len(words); length > 0; length = len(withoutLastWord(words[:length])) {
		rest := strings.TrimSpace(words[length:])
		if rest != "" && !open {
			break
		}
		if length > maxLength || strings.IndexFunc(rest, unicode.IsUpper) == 0 {
			continue
		}
		if anchor, ok := sectionTitled(page, annotation.Slug(words[:length])); ok {
			return anchor, length, true
		}
	}
	return "", 0, false
}

func withoutLastWord(words string) string {
	return strings.TrimRight(words[:max(0, strings.LastIndexByte(words, ' '))], " ")
}

// sectionTitled lets a heading go by its words without its number, or by those before or after its punctuation.
func sectionTitled(page *corpus.Page, slug string) (string, bool) {
	if _, ok := page.Anchor(slug); ok {
		return slug, true
	}
	for i := range page.Sections {
		section := &page.Sections[i]
		title := section.Title
		if number, words, _ := strings.Cut(title, " "); strings.Trim(number, "0123456789.)") == "" {
			title = words
		}
		parts := strings.FieldsFunc(strings.ReplaceAll(title, " - ", ":"), func(r rune) bool { return strings.ContainsRune(":—–(,", r) })
		for _, part := range append(parts, title) {
			if annotation.Slug(part) == slug {
				return section.Anchor, true
			}
		}
	}
	return "", false
}
