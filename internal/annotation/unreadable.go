package annotation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/source"
)

const (
	exampleTargets = "LLP 0042#anchor or docs/spec.md#anchor"
	// maxLeadWords is how many words may stand before a target that is still plainly the one meant.
	maxLeadWords = 3
)

// unreadable explains text after a tag that is no target, and reports false if it was not plainly meant as one.
// Opens is set if the tag is the first word of its comment line.
func (g *Grammar) unreadable(text string, opens bool) (parsedTarget, bool) {
	malformed := func(length int, advice string) (parsedTarget, bool) {
		cited := newParsedTarget(Target{}, length)
		cited.malformed = advice
		return cited, true
	}
	if cited, ok := g.afterLeadWords(text, opens); ok {
		return malformed(cited.end, "the target must follow the tag, as in "+Tag+" "+cited.target.WithAnchor(cited.anchor))
	}
	opener, _ := quoteAt(text)
	bare := text[len(opener):]
	word := strings.TrimRight(bare[:runLength(bare, isIDRune)], ".")
	name := bare[:runLength(bare, isASCIILetter)]
	rest := trimBlanks(bare[len(name):])
	number := strings.TrimLeft(rest, "-#")
	end := len(text) - len(number) + numberLength(number)
	hasNumber := numberLength(number) > 0 && !continuesName(text[end:]) && !strings.HasPrefix(text[end:], "_")
	hash := strings.TrimRight(rest[:runLength(rest, isIDRune)], ".")
	switch {
	case isHash(word):
		return malformed(len(opener)+len(word), "a commit is written "+commitPrefix+word)
	case strings.EqualFold(name, "commit") && isHash(hash):
		return malformed(len(text)-len(rest)+len(hash), "a commit is written "+commitPrefix+hash)
	case hasNumber && isSeriesName(name) && len(number) < len(bare)-len(name):
		return malformed(end, name+" is not a series here; write "+strings.Join(g.Series, " or ")+
			" and a number, give a path or a URL, or list "+name+" under series: in the configuration")
	case hasNumber && name == "" && opens:
		return malformed(end, "a number needs its series, as in LLP 0042, and a ticket its URL")
	case name == "" && opens && startsWithAny(bare, "#§") && startsWord(strings.TrimLeft(bare, "#§")):
		return malformed(len(opener)+runLength(bare, isURLRune), "an anchor needs its document, as in "+exampleTargets)
	case opens && name != "" && word == strings.ToLower(word) && strings.HasPrefix(bare[len(word):], "#") && startsWord(bare[len(word)+1:]):
		return malformed(len(opener)+len(word)+1+anchorLength(bare[len(word)+1:]), "a target is written as in "+exampleTargets)
	}
	// Any other word is ours only if a relation that the project knows comes after it.
	length := runLength(text, func(r rune) bool { return r > ' ' && r != '[' })
	if _, used := cutRelation(text[length:]); length == 0 || used == 0 {
		return parsedTarget{}, false
	}
	cited, _ := malformed(length, "a target is written as in "+exampleTargets)
	cited.tentative = true
	return cited, true
}

var leadWords = []string{"see", "per", "cf", "file", "path", "doc", "implements", "tests", "explains", "constrained-by", "", "-", "--"}

// afterLeadWords finds the target in text such as "see LLP 42".
func (g *Grammar) afterLeadWords(text string, opens bool) (parsedTarget, bool) {
	rest, leads := text, false
	for i := range maxLeadWords {
		word := rest[:runLength(rest, isIDRune)]
		after := trimBlanks(strings.TrimLeft(rest[len(word):], ":,=>—–→()"))
		if len(after) == len(rest) {
			break
		}
		rest = after
		leads = leads || i == 0 && slices.Contains(leadWords, strings.ToLower(strings.TrimSuffix(word, ".")))
		if !leads && !opens {
			break
		}
		if cited, ok := g.cite(rest); ok && cited.isCertain() && (leads || cited.target.Kind == Numbered || source.KindOf(cited.target.Name) == source.Markdown) {
			cited.shift(len(text) - len(rest))
			return cited, true
		}
	}
	return parsedTarget{}, false
}

func isSeriesName(name string) bool { return len(name) <= 8 && isCapitals(name) }

// isHash leaves out the short hexadecimal words that are more likely numbers or names.
func isHash(word string) bool {
	return len(word) >= 7 && IsCommitName(word) && strings.ContainsFunc(word, isDigit) && strings.ContainsFunc(word, isASCIILetter)
}

// readLabelledLink explains a Markdown link such as "[spec][label]", whose address is somewhere else.
func (s *scanner) readLabelledLink(offset int) (cited parsedTarget, written string, ok bool) {
	if !bytes.HasPrefix(s.file.Text[offset:], []byte("[")) {
		return parsedTarget{}, "", false
	}
	line, _ := s.restOfLine(offset)
	words, rest, _ := strings.Cut(line, "]")
	label, after, closed := strings.Cut(rest, "]")
	if !closed || !strings.HasPrefix(label, "[") || !strings.ContainsFunc(words, unicode.IsLetter) {
		return parsedTarget{}, "", false
	}
	written = strings.TrimSuffix(line, after)
	cited = newParsedTarget(Target{}, len(written))
	cited.malformed = "a link's label is not followed; give its address, as in [text](docs/spec.md#anchor)"
	cited.shift(offset)
	return cited, written, true
}
