package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// proseSkipper spares paragraphs that cannot hold an anchor or a comment the inline parse, which is most of the cost.
type proseSkipper struct{}

func (proseSkipper) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	in, ok := context.Get(indexerKey).(*indexer)
	if !ok || len(node.Source()) == 0 {
		return
	}
	span := linesSpan(node.Source())
	prose := reader.Source()[span.Start:span.End]
	below := bytes.TrimLeft(in.body[in.nextLine(span.End-1):], " \t>")
	mayBeHeading := bytes.HasPrefix(below, []byte("=")) || bytes.HasPrefix(below, []byte("-")) && !isListItem(below)
	mayHoldTag := bytes.IndexByte(prose, '<') >= 0 && (bytes.IndexByte(prose, '=') >= 0 || bytes.Contains(prose, []byte("<!--")))
	if !mayBeHeading && !mayHoldTag && !mayHoldMarker(prose) {
		in.prose[node] = span
		node.SetSource(nil)
		prose = nil
	}
	in.spend(0, len(prose))
}

// mayHoldMarker looks for a "#" between braces.
func mayHoldMarker(prose []byte) bool {
	for {
		_, opened, ok := bytes.Cut(prose, []byte("{"))
		if !ok {
			return false
		}
		inside, after, _ := bytes.Cut(opened, []byte("}"))
		if bytes.IndexByte(inside, '#') >= 0 {
			return true
		}
		prose = after
	}
}

func isListItem(line []byte) bool { return len(line) > 2 && line[1] == ' ' && line[2] > ' ' }
