package annotation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

const (
	commitPrefix = "commit:"
	issuePrefix  = "bd:"
)

// parsedTarget is a target and its anchor, with offsets in the text that they were read from.
type parsedTarget struct {
	target                         Target
	anchor                         string
	form                           AnchorForm
	targetSpan, anchorSpan, clause source.Span
	end                            int
	label                          *Label
	// closer ends a quote or bracket that is still open at end.
	closer    string
	malformed string
	tentative bool
	// slugLength, inLink and anchorInProse are as in an Annotation.
	slugLength            int
	inLink, anchorInProse bool
}

// ParseTarget reads text that is one target and its anchor, such as "LLP 42#rotation".
func (g *Grammar) ParseTarget(text string) (target Target, anchor string, ok bool) {
	text = strings.TrimSpace(text)
	cited, ok := g.cite(text)
	return cited.target, cited.anchor, ok && cited.malformed == "" && cited.end == len(text)
}

// FindNumbered returns the first numbered document that prose mentions.
func (g *Grammar) FindNumbered(prose string) (Target, bool) {
	for i := range prose {
		if cited, ok := g.numbered(prose[i:]); ok && cited.malformed == "" && !endsInWord(prose[:i]) {
			return cited.target, true
		}
	}
	return Target{}, false
}

func (c *parsedTarget) shift(by int) {
	c.targetSpan, c.anchorSpan, c.clause = c.targetSpan.Shift(by), c.anchorSpan.Shift(by), c.clause.Shift(by)
	c.end += by
	if c.label != nil {
		c.label.TargetSpan = c.label.TargetSpan.Shift(by)
	}
}

// isCertain reports whether the target is well formed and can be no one else's.
func (c *parsedTarget) isCertain() bool { return c.malformed == "" && !c.tentative }

// citeBare reads a target that has no quotes or brackets of its own. In a quoted one, a path may hold spaces.
func (g *Grammar) citeBare(text string, quoted bool) (parsedTarget, bool) {
	word := text[:pathLength(text, false)]
	switch rest := text[len(word):]; {
	case strings.HasPrefix(rest, "://") && word != "" && isAll(word, isURLRune):
		address := strings.TrimRight(text[:runLength(text, isURLRune)], ".,;:!?)]*")
		return newParsedTarget(Target{Kind: URL, Name: address}, len(address)), true
	case hasPrefixFold(text, commitPrefix):
		return identified(Commit, commitPrefix, text, IsCommitName, "a commit is named by 4 to 64 hexadecimal digits")
	case hasPrefixFold(text, issuePrefix):
		return identified(Issue, issuePrefix, text, IsIssueID, "an issue's id is a prefix, a hyphen and a name")
	case isPath(word):
		return citePath(word, text), true
	}
	numbered, isNumbered := g.numbered(text)
	if isNumbered && numbered.malformed == "" {
		return numbered, true
	}
	shorthand := withAnchor(newParsedTarget(Target{Kind: Shorthand, Name: word}, len(word)), text)
	if slices.Contains(g.Shorthands, word) {
		return shorthand, true
	}
	if spaced := text[:pathLength(text, true)]; quoted && isPath(spaced) {
		return citePath(spaced, text), true
	}
	if cited, ok := citeLoosePath(word, text); ok {
		return cited, true
	}
	if isNumbered {
		return numbered, true
	}
	return shorthand, isCapitals(word) && shorthand.anchor != "" && strings.ContainsAny(text[len(word):shorthand.anchorSpan.Start], "#§")
}

func newParsedTarget(target Target, length int) parsedTarget {
	after := source.Span{Start: length, End: length}
	return parsedTarget{target: target, targetSpan: source.Span{End: length}, anchorSpan: after, clause: after, end: length}
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func trimBlanks(text string) string { return strings.TrimLeft(text, comment.Blanks) }

func identified(kind TargetKind, prefix, text string, valid func(string) bool, expected string) (parsedTarget, bool) {
	rest := trimBlanks(text[len(prefix):])
	id := strings.TrimRight(rest[:runLength(rest, isIDRune)], ".-")
	cited := newParsedTarget(Target{Kind: kind, Name: id}, len(text)-len(rest)+len(id))
	if !valid(id) {
		cited.malformed = expected
	}
	return cited, id != ""
}

// IsCommitName reports whether name could be a commit's hash or a prefix of one that git accepts.
func IsCommitName(name string) bool {
	return len(name) >= 4 && len(name) <= 64 && strings.Trim(name, "0123456789abcdefABCDEF") == ""
}

// IsIssueID reports whether id has the form of a tracker's ids.
func IsIssueID(id string) bool {
	return isAll(id, isIDRune) && strings.IndexByte(id, '-') > 0
}

// seriesNamed returns, in capitals, the series that a word names in any case.
func (g *Grammar) seriesNamed(word string) (string, bool) {
	isNamed := func(series string) bool { return strings.EqualFold(series, word) }
	if i := slices.IndexFunc(g.Series, isNamed); i >= 0 {
		return g.Series[i], true
	}
	if i := slices.IndexFunc(g.Optional, isNamed); i >= 0 && g.Exists(g.Optional[i]) {
		return g.Optional[i], true
	}
	return "", false
}

func (g *Grammar) isSeries(word string) bool {
	_, ok := g.seriesNamed(word)
	return ok
}

// numbered reads "LLP 42", "LLP-0042.001" and their kin.
func (g *Grammar) numbered(text string) (parsedTarget, bool) {
	name := text[:runLength(text, isASCIILetter)]
	series, ok := g.seriesNamed(name)
	if !ok {
		return parsedTarget{}, false
	}
	// Lower case or an underscore may mark someone else's identifier rather than a slip.
	inCapitals := name == series
	rest := trimBlanks(text[len(name):])
	underscored := strings.HasPrefix(rest, "_")
	if joined := trimBlanks(strings.TrimLeft(rest, "-‐‑–#:_")); numberLength(joined) > 0 && (inCapitals || !underscored) {
		rest = joined
	}
	number := rest[:numberLength(rest)]
	end := len(text) - len(rest) + len(number)
	if number == "" || continuesName(text[end:]) || underscored && (len(number) == 1 || strings.HasPrefix(text[end:], "_")) {
		cited := newParsedTarget(Target{}, end+runLength(text[end:], isIDRune))
		cited.malformed = "a document number must follow " + name + ", as in " + name + " 0042"
		return cited, inCapitals && !underscored
	}
	cited := newParsedTarget(Target{Numbered, series, NormalNumber(number)}, end+slugLength(text[end:]))
	cited.targetSpan.End, cited.slugLength = end, cited.end-end
	return withAnchor(cited, text), true
}

// slugLength measures the rest of a document's file name after its number, as in "0042-tokens#rotation".
// Without an anchor, relation or colon after it, that is a separator and a gloss.
func slugLength(text string) int {
	if len(text) < 2 || text[0] != '-' || !isASCIILetter(rune(text[1])) {
		return 0
	}
	length := runLength(text, isIDRune)
	if !startsWithAny(trimBlanks(text[length:]), "#§[:") {
		return 0
	}
	return length
}

// numberLength measures digits, and dots between digits.
func numberLength(text string) int {
	length := runLength(text, isDigit)
	for length > 0 && strings.HasPrefix(text[length:], ".") {
		more := runLength(text[length+1:], isDigit)
		if more == 0 {
			break
		}
		length += 1 + more
	}
	return length
}

func isCapitals(word string) bool {
	return len(word) > 1 && isASCIILetter(rune(word[0])) && isAll(word, isIDRune) && word == strings.ToUpper(word)
}

// runLength measures the start of text whose runes all satisfy accept.
func runLength(text string, accept func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, accept))
}

func isAll(text string, accept func(rune) bool) bool { return strings.TrimLeftFunc(text, accept) == "" }

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isWordRune(r rune) bool    { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func isIDRune(r rune) bool      { return isWordRune(r) || r == '-' || r == '_' || r == '.' }
func isURLRune(r rune) bool     { return r > ' ' && !strings.ContainsRune("<>\"'`\\", r) }

func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isWordRune(r)
}

func startsWithAny(text, runes string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(runes, r)
}

// isNameRune leaves out the scripts that put no space between a word and its neighbour.
func isNameRune(r rune) bool {
	return isWordRune(r) && (r <= unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lm))
}

func continuesName(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isNameRune(r)
}

func endsInWord(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return isWordRune(r)
}
