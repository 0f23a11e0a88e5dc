package annotation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// AnchorForm is the way in which an anchor is written.
type AnchorForm int

// The forms.
const (
	// Fragment is "#rotation", or no anchor.
	Fragment AnchorForm = iota
	// SectionNumber is "§3.2" or "section 3.2".
	SectionNumber
	// Heading is "§Token rotation", ended by a separator, a relation or a quote.
	Heading
	// OpenHeading is a Heading that nothing ends, so its last words may be the gloss.
	OpenHeading
	// LineNumber is ":900" or "line 900".
	LineNumber
)

// withAnchor reads the anchor, if any, that follows a target in text.
func withAnchor(cited parsedTarget, text string) parsedTarget {
	if !cited.takesAnchor() {
		return cited
	}
	start := cited.end
	rest := text[start:]
	if cited.target.Kind == Path {
		rest = strings.TrimPrefix(rest, "?plain=1") // GitHub adds it to a link to lines of Markdown
		start = len(text) - len(rest)
		if anchored, ok := cutLineNumber(rest); ok {
			cited.takeAnchor(anchored, start)
			return cited
		}
		if anchored, ok := cutSymbol(rest); ok && source.KindOf(cited.target.Name) != source.Markdown {
			cited.takeAnchor(anchored, start)
			return cited
		}
	}
	rest, listed := strings.CutPrefix(rest, ",")
	rest = trimBlanks(rest)
	bracketed, closer := startsWithAny(rest, "([{"), ""
	if bracketed {
		_, closer = quoteAt(rest[:1])
		rest = rest[1:]
	}
	sign := len(text) - len(rest)
	anchored, ok := cutAnchor(rest, sign == start)
	isTicket := anchored.form == Fragment && isAll(anchored.anchor, isDigit) &&
		(listed || bracketed || sign > start && cited.target.Kind != Numbered)
	if !ok || isTicket || bracketed && !strings.HasPrefix(rest[anchored.end:], closer) {
		return cited
	}
	cited.takeAnchor(anchored, sign)
	if bracketed {
		cited.end++
	}
	cited.clause = source.Span{Start: start, End: cited.end}
	return cited
}

func (c *parsedTarget) takesAnchor() bool {
	return c.anchor == "" && (c.target.Kind == Numbered || c.target.Kind == Path || c.target.Kind == Shorthand)
}

// takeAnchor adds an anchor that cutAnchor read at offset.
func (c *parsedTarget) takeAnchor(anchored parsedTarget, offset int) {
	anchored.shift(offset)
	c.anchor, c.form, c.anchorSpan, c.end = anchored.anchor, anchored.form, anchored.anchorSpan, anchored.end
	c.clause = source.Span{Start: offset, End: c.end}
}

// cutAnchor reads a sign and the anchor after it. Blanks may follow a "#" only if it touches the target.
func cutAnchor(text string, touches bool) (parsedTarget, bool) {
	switch {
	case strings.HasPrefix(text, "#"):
		name := strings.TrimLeft(text, "#")
		if touches && startsWithAny(name, `"“`) {
			return cutHeading(text, name)
		}
		if spaced := trimBlanks(name); touches && startsWord(spaced) {
			name = spaced
		}
		anchored := anchorAt(text, name, anchorLength(name), Fragment)
		anchored.anchor = Unescape(anchored.anchor)
		return anchored, anchored.anchor != ""
	case strings.HasPrefix(text, "§"):
		name := trimBlanks(strings.TrimLeft(text, "§"))
		if length := sectionNumberLength(name); length > 0 {
			return anchorAt(text, name, length, SectionNumber), true
		}
		return cutHeading(text, name)
	}
	for _, word := range [...]string{"section ", "sect.", "sec.", "sec "} {
		if hasPrefixFold(text, word) {
			name := trimBlanks(text[len(word):])
			length := sectionNumberLength(name)
			return anchorAt(text, name, length, SectionNumber), length > 0
		}
	}
	return parsedTarget{}, false
}

// anchorAt returns the anchor that takes length bytes of name, which is the end of text.
func anchorAt(text, name string, length int, form AnchorForm) parsedTarget {
	start := len(text) - len(name)
	return parsedTarget{anchor: name[:length], form: form, anchorSpan: source.Span{Start: start, End: start + length}, end: start + length}
}

func sectionNumberLength(text string) int {
	length := numberLength(text)
	if length == 0 {
		return 0
	}
	return length + runLength(text[length:], isASCIILetter)
}

// cutHeading reads the words at the start of name, which is the end of text.
func cutHeading(text, name string) (parsedTarget, bool) {
	var anchored parsedTarget
	if opener, closer := quoteAt(name); closer != "" && strings.Contains(name[len(opener):], closer) {
		name = name[len(opener):]
		anchored = anchorAt(text, name, strings.Index(name, closer), Heading)
		anchored.end += len(closer)
	} else if startsWord(name) {
		length := headingLength(name)
		anchored = anchorAt(text, name, length, OpenHeading)
		if rest := trimBlanks(name[length:]); startsWithAny(rest, ":：—–[") || strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "-->") {
			anchored.form = Heading
		}
	}
	anchored.anchor = Slug(anchored.anchor)
	return anchored, anchored.anchor != ""
}

// Slug returns the anchor that a heading of these words has.
func Slug(words string) string { return new(markdown.Slugger).Slug(squeeze(words)) }

// headingLength measures words up to the punctuation that ends them.
func headingLength(text string) int {
	end := 0
	for i, r := range text {
		switch {
		case isWordRune(r), r == '_', unicode.Is(unicode.M, r):
			end = i + len(string(r))
		case strings.ContainsRune(comment.Blanks, r), r == '&':
		case strings.ContainsRune("-./'’", r) && i == end && startsWord(text[i+len(string(r)):]):
		case r == '-' && i == end && strings.HasPrefix(text[i:], "--") && startsWord(text[i+2:]): // in a slug
		case r == '-' && i == end+1 && text[end] == '-':
		default:
			return end
		}
	}
	return end
}

// cutSymbol reads a symbol as pytest writes it, "::Store::rotate", or as Go does, "#(*Store).Rotate".
func cutSymbol(text string) (parsedTarget, bool) {
	if name, ok := strings.CutPrefix(text, "::"); ok {
		return anchorAt(text, name, anchorLength(name), Fragment), startsWord(name) || strings.HasPrefix(name, "_")
	}
	inside, ok := strings.CutPrefix(text, "#(")
	if !ok {
		return parsedTarget{}, false
	}
	inside = strings.TrimPrefix(inside, "*")
	receiver := inside[:anchorLength(inside)]
	rest, closed := strings.CutPrefix(inside[len(receiver):], ").")
	method := rest[:anchorLength(rest)]
	name := text[len("#"):]
	anchored := anchorAt(text, name, len(name)-len(rest)+len(method), Fragment)
	anchored.anchor = receiver + "." + method
	return anchored, closed && receiver != "" && method != ""
}

// directives start a comment line with "#" for a reason of their own.
var directives = []string{"region", "endregion", "nosec", "cgo", "include", "import", "define", "undef", "pragma", "if", "ifdef", "ifndef", "elif", "else", "endif", "todo"}

// cutWrappedAnchor reads an anchor that a formatter has moved to the start of the next line.
func cutWrappedAnchor(text string) (parsedTarget, bool) {
	anchored, ok := cutAnchor(text, false)
	if !ok || strings.HasPrefix(text, "§") {
		return anchored, ok
	}
	isName := !isAll(anchored.anchor, isDigit) && !slices.Contains(directives, strings.ToLower(anchored.anchor))
	return anchored, anchored.form == Fragment && isName && (endsHead(text[anchored.end:]) || strings.Contains(anchored.anchor, "-"))
}

func anchorLength(text string) int {
	for i, r := range text {
		switch {
		case r == '-' && strings.HasPrefix(text[i:], "-->"):
			return i
		case r == '-', r == '_', isWordRune(r), r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Nl, unicode.Join_Control):
		case r == '.' && (startsWord(text[i+1:]) || strings.HasPrefix(text[i+1:], "_")):
		case r == ':' && joinsNames(text, i):
		case r == '%' && len(text) > i+2 && IsCommitName("00"+text[i+1:i+3]):
		default:
			return i
		}
	}
	return len(text)
}

// joinsNames reports whether the colon at i is half of the "::" in a symbol such as Store::rotate.
func joinsNames(text string, i int) bool {
	if i > 0 && text[i-1] == ':' {
		i--
	}
	next, doubled := strings.CutPrefix(text[i:], "::")
	return i > 0 && doubled && (startsWord(next) || strings.HasPrefix(next, "_"))
}

// IsCitable reports whether an anchor can be written in a reference as it is.
func IsCitable(anchor string) bool { return anchorLength(anchor) == len(anchor) }
