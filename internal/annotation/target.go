package annotation

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/source"
)

const (
	commitPrefix = "commit:"
	issuePrefix  = "bd:"
)

// citation is a target and its anchor, with offsets in the text that they were read from.
type citation struct {
	target                 Target
	anchor                 string
	targetSpan, anchorSpan source.Span
	end                    int
	malformed              string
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

// cite reads the target at the start of text, and reports false if there is nothing there that is ours.
func (g *Grammar) cite(text string) (citation, bool) {
	if quoted, ok := strings.CutPrefix(text, "`"); ok {
		quoted, _, closed := strings.Cut(quoted, "`")
		cited, ok := g.citeBare(quoted, closed)
		cited.shift(1)
		if closed && cited.end == 1+len(quoted) {
			cited.end++
		}
		return cited, ok
	}
	return g.citeBare(text, false)
}

func (c *citation) shift(by int) {
	c.targetSpan = source.Span{Start: c.targetSpan.Start + by, End: c.targetSpan.End + by}
	c.anchorSpan = source.Span{Start: c.anchorSpan.Start + by, End: c.anchorSpan.End + by}
	c.end += by
}

func (g *Grammar) citeBare(text string, quoted bool) (citation, bool) {
	word := text[:pathLength(text, false)]
	switch rest := text[len(word):]; {
	case strings.HasPrefix(rest, "://") && word != "" && spanOf(word, isURLRune) == len(word):
		address := strings.TrimRight(text[:spanOf(text, isURLRune)], ".,;:!?)]*")
		return newCitation(Target{Kind: URL, Name: address}, len(address)), true
	case strings.HasPrefix(text, commitPrefix):
		return identified(Commit, commitPrefix, text, IsCommitName, "a commit is named by 4 to 64 hexadecimal digits")
	case strings.HasPrefix(text, issuePrefix):
		return identified(Issue, issuePrefix, text, IsIssueID, "an issue's id is a prefix, a hyphen and a name")
	case isPath(word):
		return withAnchor(newCitation(Target{Kind: Path, Name: strings.ReplaceAll(word, `\`, "/")}, len(word)), text), true
	}
	if cited, ok := g.numbered(text); ok {
		return cited, true
	}
	shorthand := withAnchor(newCitation(Target{Kind: Shorthand, Name: word}, len(word)), text)
	if slices.Contains(g.Shorthands, word) || shorthand.anchor != "" && isCapitals(word) {
		return shorthand, true
	}
	if spaced := text[:pathLength(text, true)]; quoted && isPath(spaced) {
		return withAnchor(newCitation(Target{Kind: Path, Name: strings.ReplaceAll(spaced, `\`, "/")}, len(spaced)), text), true
	}
	return citation{}, false
}

func newCitation(target Target, length int) citation {
	return citation{target: target, targetSpan: source.Span{End: length}, anchorSpan: source.Span{Start: length, End: length}, end: length}
}

func identified(kind TargetKind, prefix, text string, valid func(string) bool, expected string) (citation, bool) {
	id := text[len(prefix):]
	id = strings.TrimRight(id[:spanOf(id, isIDRune)], ".-")
	cited := newCitation(Target{Kind: kind, Name: id}, len(prefix)+len(id))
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
	return spanOf(id, isIDRune) == len(id) && strings.IndexByte(id, '-') > 0
}

// numbered reads "LLP 42", "LLP-0042.001" and their kin.
func (g *Grammar) numbered(text string) (citation, bool) {
	name := text[:spanOf(text, isASCIILetter)]
	index := slices.IndexFunc(g.Series, func(series string) bool { return strings.EqualFold(series, name) })
	if index < 0 {
		return citation{}, false
	}
	rest := strings.TrimLeft(text[len(name):], comment.Blanks)
	if len(rest) == len(text)-len(name) {
		rest = strings.TrimPrefix(rest, "-")
	}
	number := rest[:numberLength(rest)]
	end := len(text) - len(rest) + len(number)
	if number == "" || startsWord(text[end:]) {
		// Lower case or an underscore marks someone else's identifier rather than a slip.
		cited := newCitation(Target{}, end+spanOf(text[end:], isIDRune))
		cited.malformed = "a document number must follow " + name
		return cited, name == g.Series[index] && !strings.HasPrefix(rest, "_")
	}
	cited := newCitation(Target{Numbered, g.Series[index], NormalNumber(number)}, end)
	after := strings.TrimLeft(text[end:], comment.Blanks)
	if section, ok := strings.CutPrefix(after, "§"); ok {
		if section = strings.TrimLeft(section, comment.Blanks); numberLength(section) > 0 {
			length := numberLength(section)
			length += spanOf(section[length:], isASCIILetter)
			return anchoredAt(cited, text, len(text)-len(section), length), true
		}
	}
	return anchorAfter(cited, text, len(text)-len(after)), true
}

// numberLength measures digits, and dots between digits.
func numberLength(text string) int {
	length := spanOf(text, isDigit)
	for length > 0 && strings.HasPrefix(text[length:], ".") {
		more := spanOf(text[length+1:], isDigit)
		if more == 0 {
			break
		}
		length += 1 + more
	}
	return length
}

func withAnchor(cited citation, text string) citation { return anchorAfter(cited, text, cited.end) }

func anchorAfter(cited citation, text string, sign int) citation {
	if !strings.HasPrefix(text[sign:], "#") {
		return cited
	}
	return anchoredAt(cited, text, sign+1, anchorLength(text[sign+1:]))
}

func anchoredAt(cited citation, text string, start, length int) citation {
	if length > 0 {
		cited.end = start + length
		cited.anchor, cited.anchorSpan = text[start:cited.end], source.Span{Start: start, End: cited.end}
		if decoded, err := url.PathUnescape(cited.anchor); err == nil {
			cited.anchor = decoded
		}
	}
	return cited
}

func anchorLength(text string) int {
	for i, r := range text {
		switch {
		case r == '-' && strings.HasPrefix(text[i:], "-->"):
			return i
		case r == '-', r == '_', isWordRune(r), r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Nl):
		case r == '.' && startsWord(text[i+1:]):
		case r == '%' && len(text) > i+2 && IsCommitName("00"+text[i+1:i+3]):
		default:
			return i
		}
	}
	return len(text)
}

// IsCitable reports whether an anchor can be written in a reference as it is.
func IsCitable(anchor string) bool { return anchorLength(anchor) == len(anchor) }

// pathLength measures a word up to a blank, "#" or closing punctuation. Brackets that the word
// itself opened belong to it, as in "app/[id]/page.tsx".
func pathLength(text string, spaces bool) int {
	const maxBrackets = 3
	depth, end := 0, len(text)
scan:
	for i, r := range text {
		switch {
		case (r == '(' || r == '[') && depth < maxBrackets && !isPath(text[:i]):
			depth++
		case (r == ')' || r == ']') && depth > 0:
			depth--
		case r == ' ' && spaces:
		case unicode.IsSpace(r), unicode.IsControl(r), strings.ContainsRune("#()[]{}<>,;:!?*|\"'`—–”’…。、，）", r), strings.HasPrefix(text[i:], "-->"):
			end = i
			break scan
		}
	}
	return len(strings.TrimRight(text[:end], ". "))
}

func isPath(word string) bool {
	extension := path.Ext(word)
	if len(extension) < 2 || len(extension) == len(word) || strings.ContainsAny(word[:1], "([$") {
		return false
	}
	if source.KindOf(word) == source.Markdown {
		return true
	}
	return strings.ContainsAny(word, `/\`) && spanOf(extension[1:], isWordRune) == len(extension)-1 && strings.ContainsFunc(extension, isASCIILetter)
}

func isCapitals(word string) bool {
	return len(word) > 1 && isASCIILetter(rune(word[0])) && spanOf(word, isIDRune) == len(word) && word == strings.ToUpper(word)
}

// spanOf measures the start of text whose runes all satisfy accept.
func spanOf(text string, accept func(rune) bool) int {
	for i, r := range text {
		if !accept(r) {
			return i
		}
	}
	return len(text)
}

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isWordRune(r rune) bool    { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func isIDRune(r rune) bool      { return isWordRune(r) || r == '-' || r == '_' || r == '.' }
func isURLRune(r rune) bool     { return r > ' ' && !strings.ContainsRune("<>\"'`\\", r) }

func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isWordRune(r)
}

func endsInWord(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return isWordRune(r)
}
