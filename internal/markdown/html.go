package markdown

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"github.com/refcheck/ref-check/internal/source"
)

// html indexes the ids, headings and comments in a piece of raw HTML.
func (in *indexer) html(span source.Span) {
	raw := in.body[span.Start:span.End]
	if !bytes.ContainsAny(raw, "=!{123456") { // no attribute, comment, marker or heading
		return
	}
	tokens := html.NewTokenizer(bytes.NewReader(raw))
	// heading is where the open heading starts, or -1, and title is its text so far.
	heading, title := -1, []byte(nil)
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
			if heading >= 0 {
				title = append(title, tokens.Text()...)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			tag := tokens.Token()
			if isHeadingTag(tag.Data) {
				heading, title = start, nil
			}
			for _, attribute := range tag.Attr {
				if attribute.Key == "id" || attribute.Key == "name" && tag.Data == "a" {
					in.doc.define(attribute.Val, Declared, in.base+start)
				}
			}
		case html.EndTagToken:
			if name, _ := tokens.TagName(); heading >= 0 && isHeadingTag(string(name)) {
				words := strings.Join(strings.Fields(string(title)), " ")
				in.doc.define(in.titles.Slug(words), Slug, in.base+heading)
				in.doc.define(in.rendered.Slug(words), Alias, in.base+heading)
				heading = -1
			}
		case html.DoctypeToken:
		}
		start = end
	}
}

func isHeadingTag(name string) bool {
	return len(name) == 2 && name[0] == 'h' && '1' <= name[1] && name[1] <= '6'
}
