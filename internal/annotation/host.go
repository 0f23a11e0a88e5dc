package annotation

import (
	"bytes"
	"regexp"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// host is the comment or prose around an annotation, as far as its own line shows.
type host struct {
	style comment.Style
	// indent is that of the comment's text.
	indent int
	// runsOn is set when the next line may continue the gloss.
	runsOn bool
	// closers end the annotation wherever they stand.
	closers []string
	// parenthesised is set when the annotation stands inside an open parenthesis.
	parenthesised bool
	// ownCloser ends a quote or bracket that was opened after the tag, and so belongs to the annotation.
	ownCloser string
	// opens is set when no word of the comment's line comes before the annotation.
	opens bool
	// documents is set in a comment that Doxygen would read.
	documents bool
}

// within returns the host of an annotation whose target has left a quote or bracket open. Closer may be empty.
func (in *host) within(closer string) host {
	inner := *in
	inner.ownCloser = closer
	if closer == ")" {
		inner.parenthesised = true
	} else if closer != "" {
		inner.closers = append([]string{closer}, in.closers...)
	}
	return inner
}

// lookBack bounds how much of a long line is read for what comes before an annotation.
const lookBack = 400

// hostOf takes what stands before the tag on its line.
func (s *scanner) hostOf(at int, before []byte) host {
	style, text := comment.Split(before)
	in := host{style: style, indent: comment.Indent(text), parenthesised: count(text, "(") > count(text, ")")}
	in.opens = comment.StartsWords(text)
	in.documents = s.doxygen && style.MayBeDoc(before)
	trailing := style.OpensWithin(text)
	switch {
	case s.kind == source.Markdown && style != comment.Slashes:
		in.style, in.closers = comment.Bare, []string{comment.Markup.Close, " |", comment.Stars.Close, "```"}
		recent := s.file.Text[max(0, at-MaxLength):at]
		// An annotation that starts a line of prose is a paragraph of its own.
		in.runsOn = len(before) == 0 || comment.Markup.IsOpenAfter(recent)
	case style.EndsWithLine() && !trailing:
		in.runsOn = true
		if contains(text, "[[") {
			in.closers = []string{"]]"}
		}
	default:
		in.closers = comment.Closers
		in.runsOn = style == comment.Open || contains(text, comment.Stars.Open) ||
			!trailing && (s.kind != source.Plain || style == comment.Star)
		if style == comment.Bare && !contains(text, `"""`) && !contains(text, "'''") {
			in.closeAtQuote(text, `"`)
			if !trailing && !contains(text, "'s ") || contains(text, "'//") || contains(text, "'#") {
				in.closeAtQuote(text, "'")
			}
		}
	}
	in.closeAtQuote(text, "`")
	return in
}

// closeAtQuote ends the annotation at the quote that closes one left open before it.
func (in *host) closeAtQuote(before []byte, quote string) {
	if count(before, quote)%2 == 1 {
		in.closers, in.runsOn = append([]string{quote}, in.closers...), false
	}
}

func count(text []byte, sought string) int     { return bytes.Count(text, []byte(sought)) }
func contains(text []byte, sought string) bool { return bytes.Contains(text, []byte(sought)) }

// commentLine is a line below an annotation.
type commentLine struct {
	// text is where its words start, and end where the next line does.
	text, end int
	indent    int
	blank     bool
}

// lineBelow reads the line at start, and reports false if the host comment does not go on there.
func (s *scanner) lineBelow(start int, in host) (commentLine, bool) {
	if start >= len(s.file.Text) {
		return commentLine{}, false
	}
	end := s.file.LineEnd(start)
	line := s.file.Text[start:end]
	style, text := comment.Split(line)
	switch {
	case in.style.EndsWithLine() && style != in.style:
		return commentLine{}, false
	case !in.style.EndsWithLine() && in.runsOn && (style != comment.Star || s.kind == source.Markdown):
		text = line
	}
	return commentLine{s.skipBlanks(end - len(text)), end + 1, comment.Indent(text), comment.IsBlank(text)}, true
}

// wrappedText returns where the words of the line at start begin, if a target may wrap onto it.
func (s *scanner) wrappedText(start int, in host) (int, bool) {
	if !in.runsOn {
		in.style = comment.Bare
	}
	line, ok := s.lineBelow(start, in)
	if ok && s.kind == source.Markdown {
		line.text = len(s.file.Text) - len(bytes.TrimLeft(s.file.Text[line.text:], "> "))
	}
	return line.text, ok && !line.blank && line.text < s.next
}

var (
	// A tag is a word of its own, unlike a package such as @scope/name.
	docTag = regexp.MustCompile(`^@[A-Za-z-]+(?:[\s:({]|$)`)
	// These are what go/doc/comment takes for a directive and for a list item.
	goDirective = regexp.MustCompile(`^(?:[a-z0-9]+:[a-z0-9]|line |extern |export )`)
	listItem    = regexp.MustCompile(`^(?:[-*+•]|\d+[.)])[ \t]`)
)

// continuation follows a gloss over the lines of its comment.
type continuation struct {
	scanner *scanner
	in      host
	// indented is set once a Go gloss has gone on in a hanging indent.
	indented bool
}

// next returns where the gloss goes on, given the start of the line below its last words.
//
// Gofmt sets an indented run off with blank comment lines, and moves directives to the end of a doc
// comment. So in Go an indented run goes on over a blank line and ends the gloss, and directives are passed over.
func (c *continuation) next(start int) (int, bool) {
	s, inGo := c.scanner, c.scanner.kind == source.Go
	for afterBlank := false; c.in.runsOn; {
		line, ok := s.lineBelow(start, c.in)
		if !ok || line.text >= s.next {
			break
		}
		start = line.end
		text := s.file.Text[line.text:min(line.end-1, line.text+lookBack)]
		if inGo && (line.blank || line.indent == 0 && c.in.style == comment.Slashes && goDirective.Match(text)) {
			afterBlank = afterBlank || line.blank
			continue
		}
		indented := inGo && c.in.style == comment.Slashes && line.indent > max(1, c.in.indent)
		if line.blank || !indented && (afterBlank || c.indented) || endsGloss(text, inGo) {
			break
		}
		c.indented = indented
		return line.text, true
	}
	return 0, false
}

func endsGloss(text []byte, inGo bool) bool {
	switch first := text[0]; {
	case first == '@':
		return docTag.Match(text)
	case bytes.HasPrefix(text, []byte("ref-check:")), bytes.HasPrefix(text, []byte("---")),
		bytes.HasPrefix(text, []byte("===")), bytes.HasPrefix(text, []byte("───")):
		return true
	default:
		return inGo && !isASCIILetter(rune(first)) && listItem.Match(text)
	}
}
