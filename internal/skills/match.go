package skills

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// shortestPrefix is the fewest characters that may stand for a longer name, or be found at the start of a longer key.
const shortestPrefix = 3

// find returns the anchor that a key or label names, or nil.
func (x *index) find(phrase string) *anchor {
	key := fold(phrase)
	if found := x.named(key); len(found) > 0 {
		return found[0]
	}
	if found := x.named(tokenOf(key)); len(found) > 0 && found[0].form == asToken {
		return found[0]
	}
	for found := range x.partialMatches(phrase, key) {
		return found
	}
	return nil
}

// partialMatches yields the anchors whose names a key shortens or runs on from, the best first.
func (x *index) partialMatches(phrase, key string) iter.Seq[*anchor] {
	return func(yield func(*anchor) bool) {
		if !x.startingWith(key, yield) {
			return
		}
		_, title, _ := strings.Cut(phrase, ": ")
		titled := title != "" && unicode.IsUpper(rune(title[0]))
		for a, rest := range x.leading(key) {
			if mayRunOn(a, rest) && (!titled || hasTitle(a, rest)) && !yield(a) {
				return
			}
		}
		// The start of a heading, and then the sentence goes on.
		if head := headOf(key); head != key && !titled {
			x.startingWith(head, yield)
		}
	}
}

// tokenOf returns the section number that a folded key starts with, or "".
func tokenOf(key string) string {
	if word := strings.Trim(before(key, " ", "'", "/", "–"), "().:"); isToken(word) {
		return word
	}
	return ""
}

// headOf cuts a key at the first mark that no name would run over unless it were cited in full.
func headOf(key string) string {
	return strings.TrimSpace(before(key+" ", "'s ", "' ", " (", "（", ": ", " / ", " → ", " #", " step ", " sub-step "))
}

// startingWith yields the names of which the key is the start, by form, and reports whether yield wants more.
func (x *index) startingWith(key string, yield func(*anchor) bool) bool {
	if utf8.RuneCountInString(key) < shortestPrefix {
		return true
	}
	anchors := x.prefixedBy(key)
	slices.SortStableFunc(anchors, func(a, b *anchor) int { return int(a.form - b.form) })
	return !slices.ContainsFunc(anchors, func(a *anchor) bool { return mayShorten(a, key) && !yield(a) })
}

// mayShorten reports whether a key that is the start of a name can be meant for it.
// A tree has so many bold spans that any common word starts one.
func mayShorten(a *anchor, key string) bool {
	switch {
	case splitsNumber(a.name, len(key)) || a.form == asToken:
		return false
	case a.form < asLabel:
		return true
	}
	return !isIdentifier(key) && (strings.Contains(key, " ") || a.form == asLabel && 3*len(key) >= len(a.name))
}

// leading yields the names that the key starts with as whole words, the longest first, and the rest of the key.
func (x *index) leading(key string) iter.Seq2[*anchor, string] {
	return func(yield func(*anchor, string) bool) {
		for end := len(key) - 1; end > 0; end-- {
			if !utf8.RuneStart(key[end]) || !isBoundary(key, end) || utf8.RuneCountInString(key[:end]) < shortestPrefix {
				continue
			}
			for _, a := range x.named(key[:end]) {
				if a.form != asToken && !yield(a, key[end:]) {
					return
				}
			}
		}
	}
}

// mayRunOn reports whether what follows a name can be the citing sentence, rather than the rest of a longer name.
// After a heading or several words it may be anything. One bold word is too likely to match by accident.
func mayRunOn(a *anchor, rest string) bool {
	if a.form <= asSubject || strings.Contains(a.name, " ") {
		return true
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, " "))
	return !isWordRune(next) && rest[0] != '-' || continuesSentence(before(rest[1:], " ", "'"))
}

func continuesSentence(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "i", "ha", "wa", "doe", "are", "can", "may", "must", "will", "should", "above", "below", "here", "first", "again", "only",
		"before", "after", "when", "if", "unles", "until", "where", "which", "that", "then", "instead", "so",
		"say", "list", "define", "describe", "explain", "cover", "give", "hold", "show", "applie", "own", "govern", "require",
		"section", "paragraph", "bullet", "item", "entry", "table", "step", "sub-step", "rule":
		return true
	}
	return sectionref.IsConnective(word)
}

// hasTitle reports whether "Step 2: Plan" agrees with the name "Step 2" on more than the number.
func hasTitle(a *anchor, rest string) bool {
	title, colon := strings.CutPrefix(rest, ": ")
	if !colon || a.form == asTitle {
		return true
	}
	// Had the titles agreed to the end of either, a longer name would have matched, unless their separators differ.
	own := a.title()
	return own != "" && (strings.HasPrefix(title, own) || strings.HasPrefix(own, title))
}

// title returns the folded words that follow the name, as "plan" does in "Step 2 — Plan (optional)".
func (a *anchor) title() string {
	return subjectOf(strings.TrimLeft(strings.TrimPrefix(fold(a.shown), a.name), separators))
}

// mayRunOnFromWord reports whether a key that find refused starts with a one-word name, and is too long to be a name itself.
func (x *index) mayRunOnFromWord(key string) bool {
	const longestName = 3
	for a, rest := range x.leading(key) {
		if !mayRunOn(a, rest) {
			return strings.Count(key, " ") >= longestName
		}
	}
	return false
}
