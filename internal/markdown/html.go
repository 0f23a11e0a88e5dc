package markdown

import (
	"bytes"

	"golang.org/x/net/html"

	"github.com/refcheck/ref-check/internal/source"
)

// html indexes the ids and comments in a piece of raw HTML.
func (in *indexer) html(span source.Span) {
	raw := in.body[span.Start:span.End]
	if !bytes.ContainsAny(raw, "=!{") { // no attribute, comment or marker
		return
	}
	tokens := html.NewTokenizer(bytes.NewReader(raw))
	for start := span.Start; ; {
		kind := tokens.Next()
		end := start + len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return
		case html.CommentToken:
			in.doc.Comments = append(in.doc.Comments, source.Span{Start: start, End: end}.Shift(in.base))
		case html.TextToken:
			in.markers(source.Span{Start: start, End: end})
		case html.StartTagToken, html.SelfClosingTagToken:
			tag := tokens.Token()
			for _, attribute := range tag.Attr {
				if attribute.Key == "id" || attribute.Key == "name" && tag.Data == "a" {
					in.doc.define(attribute.Val, Declared, in.base+start)
				}
			}
		case html.EndTagToken, html.DoctypeToken:
		}
		start = end
	}
}
