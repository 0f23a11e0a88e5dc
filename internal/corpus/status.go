package corpus

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
)

// The status words that the rules act on.
const (
	Active     = "active"
	Accepted   = "accepted"
	Superseded = "superseded"
	Tombstoned = "tombstoned"
)

// Status is where a document stands.
type Status struct {
	// Word is the status's first word in lower case, or empty if the document has none.
	Word string
	// successorLines are those that may name what replaced the document.
	successorLines []string
}

// Retired reports whether the document is no longer in force.
func (s Status) Retired() bool { return s.Word == Superseded || s.Word == Tombstoned }

// Abandoned reports whether the document never came into force, or is on its way out. No repair leads to one.
func (s Status) Abandoned() bool {
	return slices.Contains([]string{"rejected", "deprecated", "abandoned", "withdrawn", "obsolete"}, s.Word)
}

// @ref LLP 0003#status [implements]: only the status word and tombstones/ retire a document
func (p *Page) readStatus() Status {
	field, ok := p.Field("Status")
	if !ok {
		field, _ = p.TextUnder("Status")
	}
	words := strings.FieldsFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	var status Status
	if len(words) > 0 {
		status.Word = strings.TrimSuffix(strings.ToLower(words[0]), "-by")
	}
	switch {
	case slices.Contains(strings.Split(path.Dir(p.Path), "/"), "tombstones"):
		status.Word = Tombstoned
	case status.Word == "superceded": // as adr-tools 3.0 spells it
		status.Word = Superseded
	}
	if status.Retired() {
		status.successorLines = []string{field}
		for _, name := range []string{"Superseded-by", "Superseded by", "superseded_by"} {
			if successor, ok := p.Field(name); ok {
				status.successorLines = append(status.successorLines, successor)
			}
		}
	}
	return status
}

var linkTarget = regexp.MustCompile(`\]\(([^)#\s]+)|^(\d{3,})\b`)

// Successor returns the document that replaced a retired one of the given series.
func (s Status) Successor(grammar *annotation.Grammar, series string) (annotation.Target, bool) {
	for _, line := range s.successorLines {
		if target, ok := grammar.FindNumbered(line); ok {
			return target, true
		}
		if match := linkTarget.FindStringSubmatch(line); match != nil {
			name := path.Base(match[1])
			if match[1] == "" {
				name = match[2] + ".md"
			}
			if document, ok := Claim(series, ".", name); ok {
				return document.Target, true
			}
		}
	}
	return annotation.Target{}, false
}
