package markdown

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/refcheck/ref-check/internal/source"
)

// RenderedText returns the text that a reader sees in an inline node's children.
func RenderedText(parent ast.Node, text []byte) string {
	var rendered strings.Builder
	for node := range descendants(parent, ast.KindImage) {
		switch node := node.(type) {
		case *ast.Text:
			rendered.WriteString(node.Value.Value(text))
			if node.SoftLineBreak() || node.HardLineBreak() {
				rendered.WriteByte(' ')
			}
		case *ast.CodeSpan:
			rendered.WriteString(node.Value.Value(text))
		case *ast.AutoLink:
			rendered.WriteString(node.Label.Value(text))
		}
	}
	return rendered.String()
}

// descendants yields root and the nodes below it in order, but for what is inside nodes of the closed kinds.
func descendants(root ast.Node, closed ...ast.NodeKind) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			switch {
			case entering && !yield(node):
				return ast.WalkStop, nil
			case slices.Contains(closed, node.Kind()):
				return ast.WalkSkipChildren, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

// inlines indexes the tags and {#id} markers of a heading or paragraph, and returns the markers as written.
func (in *indexer) inlines(parent ast.Node, span source.Span) (markers []string) {
	from := span.Start
	skip := func(indices []text.Index) source.Span {
		skipped := indicesSpan(indices)
		markers = append(markers, in.markers(source.Span{Start: from, End: max(from, skipped.Start)})...)
		from = skipped.End
		return skipped
	}
	for node := range descendants(parent) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			if !node.Value.IsOwned() && len(node.Value.Indices()) > 0 {
				skip(node.Value.Indices())
			}
		case *ast.RawHTML:
			if !node.Value.IsOwned() {
				in.html(skip(node.Value.Indices()))
			}
		}
	}
	return append(markers, in.markers(source.Span{Start: from, End: max(from, span.End)})...)
}

func (in *indexer) markers(span source.Span) (markers []string) {
	// The expression is slow, so it sees only what is between a brace and the next that closes.
	for at := span.Start; ; {
		_, opened, _ := bytes.Cut(in.body[at:span.End], []byte("{"))
		inside, _, closed := bytes.Cut(opened, []byte("}"))
		if !closed {
			break
		}
		start := span.End - len(opened) - 1
		at = start + len(inside) + len("{}")
		braced := in.body[start:at]
		if bytes.IndexByte(inside, '#') < 0 {
			continue
		}
		if match := idMarker.FindSubmatchIndex(braced); match != nil {
			in.doc.define(string(braced[match[2]:match[3]]), Declared, in.base+start+match[0])
			markers = append(markers, string(braced[match[0]:]))
		}
	}
	return markers
}
