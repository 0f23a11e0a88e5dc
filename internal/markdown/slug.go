package markdown

import (
	"strconv"
	"strings"
	"unicode"
)

// Slugger makes heading ids as GitHub does. The zero value is ready for a new document.
type Slugger struct{ repeats map[string]int }

// Slug returns the id of the document's next heading.
func (s *Slugger) Slug(heading string) string {
	if s.repeats == nil {
		s.repeats = map[string]int{}
	}
	base := strings.Map(slugRune, heading)
	slug := base
	for {
		if _, taken := s.repeats[slug]; !taken {
			s.repeats[slug] = 0
			return slug
		}
		s.repeats[base]++
		slug = base + "-" + strconv.Itoa(s.repeats[base])
	}
}

func slugRune(r rune) rune {
	switch {
	case r == ' ' || r == '-':
		return '-'
	case unicode.IsLetter(r), unicode.IsDigit(r), r == '_',
		r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic):
		return unicode.ToLower(r)
	}
	return -1
}
