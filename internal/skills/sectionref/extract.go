// Package sectionref extracts the references that prose makes to headings and bold labels, such as
// `file.md § Key's "Label" paragraph`. It is the grammar only, and knows nothing of what exists.
package sectionref

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// Sign introduces a key.
const Sign = "§"

// Ref is one reference. It has a key, a label or both.
type Ref struct {
	// Span runs from the sign, or the label's opening quote, to the end of the key or label.
	Span source.Span
	Lead
	Key, Label string
	// Quotation is set when no word such as "paragraph" follows the label, which may then just quote the section.
	Quotation bool
}

// String returns the citation without its lead.
func (c Ref) String() string {
	switch {
	case c.Label == "":
		return Sign + " " + c.Key
	case c.Key == "":
		return `"` + c.Label + `"`
	}
	return Sign + " " + c.Key + ` "` + c.Label + `"`
}

// Extract returns the citations in text, in order. Templates such as "§ <Heading>" are left out.
func Extract(text string) []Ref {
	var found []Ref
	labelEnds := map[int]bool{}
	for at := range Occurrences(text, Sign) {
		if cited, ok := keyed(text, at); ok {
			found = append(found, cited)
			labelEnds[cited.Span.End] = true
		}
	}
	for at := range Occurrences(text, "paragraph") {
		if cited, ok := labelBefore(text, at); ok && !labelEnds[cited.Span.End] {
			found = append(found, cited)
		}
	}
	found = slices.DeleteFunc(found, func(c Ref) bool { return isTemplate(c.Key) || isTemplate(c.Label) })
	slices.SortFunc(found, func(a, b Ref) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// Occurrences yields each offset at which text has a word that is not empty.
func Occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], word)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + 1
		}
	}
}

// keyed reads the citation whose sign is at the given offset.
func keyed(text string, sign int) (Ref, bool) {
	before := window(text, sign)
	// A heading that starts with the sign defines a key.
	if marks := strings.TrimRight(before, " "); strings.HasSuffix(marks, "#") && startsLine(strings.TrimRight(marks, "#")) {
		return Ref{}, false
	}
	start := keyStart(text, sign+len(Sign))
	key := keyAt(text[start:])
	if !isKey(key) {
		return Ref{}, false
	}
	cited := Ref{Span: source.Span{Start: sign, End: start + len(key)}, Lead: leadOf(before), Key: key}
	after := text[cited.Span.End:]
	if destination, ok := linkAround(after); ok {
		cited.Lead = leadOfLink(destination, cited.Lead)
	} else if label, rest, ok := labelAfter(after); ok {
		cited.Label, cited.Quotation, cited.Span.End = label, !namesBlock(rest), len(text)-len(rest)
	}
	return cited, true
}

func startsLine(before string) bool { return before == "" || strings.HasSuffix(before, "\n") }

// reach bounds every look around a citation, so that one long line costs no more than many short ones.
const reach = 400

// window returns the text just before an offset.
func window(text string, offset int) string { return text[max(0, offset-reach):offset] }

// ahead returns the start of text.
func ahead(text string) string { return text[:min(len(text), reach)] }

// isTemplate reports whether a key or label stands for many.
func isTemplate(phrase string) bool {
	if _, rest, ok := strings.Cut(phrase, "<"); ok && strings.Contains(rest, ">") && !strings.HasPrefix(rest, " ") {
		return true
	}
	slot, ok := strings.CutPrefix(phrase, "Step ")
	if !ok {
		slot, ok = strings.CutPrefix(phrase, "Sub-step ")
	}
	if !ok {
		slot, ok = strings.CutPrefix(phrase, "M")
		ok = ok && slot != "" && strings.ContainsAny(slot[:1], "NnXx")
	}
	return ok && slot != "" && isLetter(slot[0]) && (len(slot) == 1 || !isLetter(slot[1]) && !isDigit(slot[1]))
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
