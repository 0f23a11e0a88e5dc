package skills

import (
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
)

// phases is how a tree numbers its phases, and what it calls them.
type phases struct {
	// prefix is what precedes the number: "Step " or "M".
	prefix string
	// names are folded. Text is tried against each of their lengths, of which there are fewer than names.
	names   map[string]bool
	lengths []int
}

var identifierPrefixes = []string{"Step ", "M"}

// separators may stand between an identifier and its name.
const separators = " :.—–-"

// phasesOf infers the phases from SKILL.md. It returns nil for a tree that does not number them.
func phasesOf(skill *page) *phases {
	const fewestUses = 10
	var chosen *phases
	most := fewestUses - 1
	for _, prefix := range identifierPrefixes {
		candidate := &phases{prefix: prefix, names: map[string]bool{}}
		if uses := len(candidate.identifiers(skill.prose)); uses > most {
			chosen, most = candidate, uses
		}
	}
	if chosen == nil {
		return nil
	}
	for _, section := range skill.Sections {
		if _, rest, ok := chosen.cutIdentifier(section.Title); ok {
			chosen.define(strings.TrimLeft(rest, separators))
		}
	}
	for _, item := range skill.Items {
		if _, rest, ok := chosen.cutIdentifier(strings.TrimLeft(skill.text(item.Span), "*`")); ok && strings.HasPrefix(rest, ": ") {
			chosen.define(before(rest[len(": "):], "**", "\n"))
		}
	}
	return chosen
}

func (p *phases) define(title string) {
	if name := fold(before(title, " (", " [", "（", " — ")); name != "" {
		p.names[name] = true
		if !slices.Contains(p.lengths, len(name)) {
			p.lengths = append(p.lengths, len(name))
		}
	}
}

// cutIdentifier splits off the identifier that text starts with, such as "Step 7.5" or "M8-2".
func (p *phases) cutIdentifier(text string) (identifier, rest string, ok bool) {
	number, ok := strings.CutPrefix(text, p.prefix)
	if !ok || number == "" || !isDigit(number[0]) {
		return "", "", false
	}
	end := len(p.prefix) + 1
	for splitsNumber(text, end) {
		end++
		if !isDigit(text[end-1]) {
			end++
		}
	}
	return text[:end], text[end:], isBoundary(text, end)
}

// identifiers returns where text uses the identifier.
func (p *phases) identifiers(text string) (spans []source.Span) {
	for at := range sectionref.Occurrences(text, p.prefix) {
		if identifier, _, ok := p.cutIdentifier(text[at:]); ok && isBoundary(text, at) && !strings.HasSuffix(text[:at], "Sub-") {
			spans = append(spans, source.Span{Start: at, End: at + len(identifier)})
		}
	}
	return spans
}

// startsWithName, endsWithName and holdsName take folded text.
func (p *phases) startsWithName(text string) bool {
	return slices.ContainsFunc(p.lengths, func(n int) bool { return n <= len(text) && p.names[text[:n]] })
}

func (p *phases) endsWithName(text string) bool {
	return slices.ContainsFunc(p.lengths, func(n int) bool { return n <= len(text) && p.names[text[len(text)-n:]] })
}

func (p *phases) holdsName(text string) bool {
	for at := range text {
		if isBoundary(text, at) && p.startsWithName(text[at:]) {
			return true
		}
	}
	return false
}
