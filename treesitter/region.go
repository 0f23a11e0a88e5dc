//go:build cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

func (t *tree) regionAt(offset int) attach.Region {
	if t.lastRegion.IsComment() && t.lastRegion.Span.Contains(offset) {
		return t.lastRegion
	}
	t.lastRegion = t.regionOf(t.leafAt(offset), offset)
	return t.lastRegion
}

func (t *tree) regionOf(leaf *node, offset int) attach.Region {
	switch {
	case t.comments.has(leaf) && t.innerDocs.has(leaf):
		return attach.Region{Kind: attach.InInnerDoc, Span: leaf.Span}
	case t.comments.has(leaf):
		return attach.Region{Kind: attach.InComment, Span: leaf.Span}
	case t.rawLines.has(leaf):
		if span := swallowedComment(leaf); span.Contains(offset) {
			return attach.Region{Kind: attach.InComment, Span: span}
		}
	}
	switch literal := ancestor(leaf, t.literals); {
	case literal == nil:
	case t.innerDocs.has(literal):
		return attach.Region{Kind: attach.InInnerDoc, Span: literal.Span}
	case t.isSurelyLiteral(literal):
		return attach.Region{Kind: attach.InLiteral, Span: literal.Span}
	}
	return attach.Region{}
}

// swallowedComment returns the "//" comment that ends a raw line, or an empty span.
func swallowedComment(line *node) source.Span {
	text, quote := line.Text(), byte(0)
	for i := 0; i+1 < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '/' && text[i+1] == '/':
			return source.Span{Start: line.Start + i, End: line.End}
		}
	}
	return source.Span{}
}

// isSurelyLiteral guards against a stray quote, which turns the comments after it into a string.
// A literal lowers the findings in it to hints, so any error that could be the cause or the
// effect of such a quote counts against it.
func (t *tree) isSurelyLiteral(literal *node) bool {
	if literal.HasError || t.touchesError(literal.Span) {
		return false
	}
	if literal.Is("heredoc_body") && !hasTerminator(literal) {
		return false
	}
	// These open and close differently, so they cannot be turned inside out.
	fenced := literal.Is("raw_string_literal") || isHeredoc(literal)
	oneLine := t.file.LineEnd(literal.Start) >= literal.End && !attach.StartsLine(t.file, literal.Start)
	return !t.Root.HasError || fenced || oneLine
}

// hasTerminator reports whether a heredoc ends in its word. The grammars also let one run to the end of the text.
func hasTerminator(body *node) bool {
	return body.Find("heredoc_end") != nil || body.Next().Is("heredoc_end")
}

// touchesError reports whether the parser could not place the code just before or after span.
func (t *tree) touchesError(span source.Span) bool {
	if !t.Root.HasError {
		return false
	}
	before, after := attach.SkipSpaceBack(t.file.Text, span.Start)-1, attach.SkipSpace(t.file.Text, span.End)
	return ancestor(t.leafAt(before), (*node).IsError) != nil || ancestor(t.leafAt(after), (*node).IsError) != nil
}
