package sectionref

import (
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

var (
	possessives = []string{"'s", "’s", "'", "’"}
	// quotes holds each opening quote and its partner.
	quotes = [][2]string{{`"`, `"`}, {"“", "”"}}
)

// labelAfter reads the `'s "Label"` that may follow a key, and returns the text after it.
func labelAfter(text string) (label, rest string, ok bool) {
	text = strings.TrimLeft(text, "`*")
	for _, possessive := range possessives {
		after, owned := strings.CutPrefix(text, possessive)
		if !owned || !hasPrefix(after, " ", "\n") {
			continue
		}
		for _, quote := range quotes {
			if inner, opened := strings.CutPrefix(strings.TrimPrefix(skipSpace(after), "**"), quote[0]); opened {
				label, _, closed := strings.Cut(ahead(inner), quote[1])
				if closed && isLabel(label) {
					return unwrapped(label), inner[len(label)+len(quote[1]):], true
				}
			}
		}
	}
	return "", "", false
}

// namesBlock reports whether the text after a label says that it labels a block.
func namesBlock(text string) bool {
	return hasPrefix(skipSpace(strings.TrimLeft(text, "`*")), "paragraph", "bullet", "section", "heading")
}

// labelBefore reads a `the "Label" paragraph` whose last word is at the given offset.
func labelBefore(text string, noun int) (Ref, bool) {
	all := window(text, noun)
	quoted := strings.TrimRight(trimSpace(all), "*")
	for _, quote := range quotes {
		inner, closed := strings.CutSuffix(quoted, quote[1])
		before, label, opened := strings.CutLast(inner, quote[0])
		if !closed || !opened || len(quoted) == len(all) {
			continue
		}
		// "a" or "an" describes a paragraph rather than points at one.
		if _, article := lastWord(trimSpace(before)); !isLabel(label) || strings.EqualFold(article, "a") || strings.EqualFold(article, "an") {
			break
		}
		base := noun - len(all)
		return Ref{Span: source.Span{Start: base + len(before), End: base + len(quoted)}, Lead: leadOf(before), Label: unwrapped(label)}, true
	}
	return Ref{}, false
}

func isLabel(label string) bool {
	return label != "" && label == strings.TrimSpace(label) && !strings.Contains(label, "\n\n")
}

// unwrapped joins the lines of a label, less their indents and quotation marks.
func unwrapped(label string) string {
	lines := strings.Split(label, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.TrimLeft(lines[i], " \t>")
	}
	return strings.Join(lines, " ")
}
