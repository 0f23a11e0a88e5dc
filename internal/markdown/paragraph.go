package markdown

import (
	"bytes"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// paragraphParser takes at once the lines that can only continue a paragraph. They are most of a document,
// and the parser would offer each to every open block first.
type paragraphParser struct{ parser.BlockParser }

func (p paragraphParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	node, state := p.BlockParser.Open(parent, reader, context)
	if node != nil {
		p.takeProse(node, line.Stop, reader, context)
	}
	return node, state
}

func (p paragraphParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := p.BlockParser.Continue(node, reader, context)
	if state&parser.Continue != 0 {
		p.takeProse(node, line.Stop, reader, context)
	}
	return state
}

func (p paragraphParser) takeProse(node ast.Node, next int, reader text.Reader, context parser.Context) {
	for opensNoBlock(reader.Source()[next:]) {
		reader.AdvanceLine()
		_, line := reader.PeekLine()
		p.BlockParser.Continue(node, reader, context)
		next = line.Stop
	}
}

// opensNoBlock reports whether the first line of a text is surely prose, however it is indented.
func opensNoBlock(text []byte) bool {
	text = bytes.TrimLeft(text, " ")
	if len(text) < len("``a") {
		return false
	}
	switch first := text[0]; first {
	case '`':
		return text[1] != '`'
	case '*':
		return isLetter(text[1]) || text[1] == '*' && isLetter(text[2])
	default:
		return isLetter(first) || first >= utf8.RuneSelf || first == '|' || first == '(' || first == '[' || first == '"'
	}
}

func isLetter(c byte) bool { return isLowerCase(c | ' ') }
