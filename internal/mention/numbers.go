package mention

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

const digits = "0123456789"

// readNumbers adds the mentions such as "ADR-12". A series with no documents here can only be someone else's.
func (t *Text) readNumbers() {
	in := t.Project()
	for _, series := range in.SeriesNames() {
		if len(in.Series(series).Documents) == 0 {
			continue
		}
		lower := strings.ToLower(series)
		for _, spelling := range slices.Compact([]string{series, series[:1] + lower[1:], lower}) {
			for at := range occurrences(t.Text, spelling) {
				if !t.isTaken(at) && t.startsName(at, spelling == series) {
					t.readNumber(series, at)
				}
			}
		}
	}
}

// startsName reports whether a series' name is a word of its own, and no part of an identifier or a path.
func (t *Text) startsName(offset int, inCapitals bool) bool {
	last, size := utf8.DecodeLastRune(t.Text[:offset])
	if last == '_' { // emphasis
		last, _ = utf8.DecodeLastRune(t.Text[:offset-size])
	}
	return !isWordRune(last) && (inCapitals || !strings.ContainsRune("/.-#", last))
}

func (t *Text) readNumber(series string, at int) {
	afterName := at + len(series)
	rest := t.restOfLine(afterName)
	start := afterName + len(rest) - len(strings.TrimLeft(rest, comment.Blanks+"-‐‑–#"))
	if word := strings.TrimRight(rest, comment.Blanks); word == "" || word == "s" {
		start = t.textBelow(afterName + len(rest))
		// A shorter number may count the items of a list.
		if below := t.restOfLine(start); len(below)-len(strings.TrimLeft(below, digits)) < 3 {
			return
		}
	} else if strings.HasPrefix(rest, "s ") {
		start = afterName + len("s ")
	}
	separator := string(t.Text[afterName:start])
	wraps := strings.Contains(separator, "\n")
	if !wraps && (strings.Contains(separator, " -") || strings.Contains(separator, " –")) { // a dash between clauses
		return
	}
	m, ok := t.numberAt(series, start)
	if !ok {
		return
	}
	m.Span.Start, m.TargetSpan.Start = at, at
	if wraps {
		separator = " "
	}
	m.Raw = string(t.Text[at:afterName]) + separator + m.Raw
	for ok {
		t.follow(&m)
		t.Mentions = append(t.Mentions, m)
		m, ok = t.nextInList(&m, len(t.digitsAt(start)))
	}
}

// textBelow returns where the words of the next line start, given where this one ends.
func (t *Text) textBelow(lineEnd int) int {
	start := min(len(t.Text), lineEnd+1)
	line := t.restOfLine(start)
	return start + len(line) - len(strings.TrimLeft(line, comment.Blanks+"/!#*>;-"))
}

func (t *Text) digitsAt(offset int) string {
	rest := t.Text[offset:]
	return string(rest[:len(rest)-len(bytes.TrimLeft(rest, digits))])
}

// numberAt reads the number at offset as one of a series. Its spans start at the number.
func (t *Text) numberAt(series string, offset int) (Mention, bool) {
	if t.digitsAt(offset) == "" || t.isTaken(offset) {
		return Mention{}, false
	}
	lead, line := series+" ", t.restOfLine(offset)
	found, ok := t.Project().Grammar.UntaggedNumber(lead+line, offset-len(lead))
	if !ok {
		return Mention{}, false
	}
	found.Span.Start, found.TargetSpan.Start, found.Raw = offset, offset, strings.TrimPrefix(found.Raw, lead)
	after := t.Text[found.TargetSpan.End:]
	isDate := len(after) > len("-01-0") && after[0] == '-' && after[3] == '-' && len(t.digitsAt(found.TargetSpan.End+1)) == len("01")
	return Mention{Annotation: found}, !isDate && !bytes.HasPrefix(after, []byte("%"))
}

// nextInList reads the "0050" of "LLP 0049/0050" or "LLP 0049 and 0050". Only its padding shows that it is a document's number.
func (t *Text) nextInList(before *Mention, width int) (Mention, bool) {
	rest := t.restOfLine(before.Span.End)
	for _, joiner := range []string{", and ", ", or ", " and ", " or ", ", ", ",", " / ", "/", " & ", " + ", "+"} {
		if !strings.HasPrefix(rest, joiner) {
			continue
		}
		start := before.Span.End + len(joiner)
		if number := t.digitsAt(start); len(number) == width && width >= 3 && number[0] == '0' {
			return t.numberAt(before.Target.Series, start)
		}
	}
	return Mention{}, false
}

// within returns the mentions that start in a span.
func (t *Text) within(span source.Span) []Mention {
	at := func(offset int) int {
		i, _ := slices.BinarySearchFunc(t.Mentions, offset, func(m Mention, offset int) int { return m.Span.Start - offset })
		return i
	}
	return t.Mentions[at(span.Start):at(span.End)]
}
