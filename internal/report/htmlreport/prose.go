package htmlreport

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// prose is rendered Markdown: an element with children, or text. No tag comes from the document, and there are no
// attributes, so HTML stays text, and a link or an image is only its words.
type prose struct {
	Tag      string  `json:"tag,omitempty"`
	Text     string  `json:"text,omitempty"`
	Children []prose `json:"children,omitempty"`
}

// deepest bounds the nesting, which the page's script follows by recursion.
const deepest = 24

var proseParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser()))
})

func proseOf(lines []string) []prose {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = inert.Line(line)
	}
	return render([]byte(strings.Join(shown, "\n")), 0)
}

func render(text []byte, depth int) []prose {
	tree, ok := markdown.Tree(proseParser(), text)
	if !ok {
		return []prose{{Tag: "pre", Text: string(text)}}
	}
	return renderChildren(tree, text, depth)
}

func renderChildren(parent ast.Node, text []byte, depth int) (children []prose) {
	if depth > deepest {
		return []prose{{Text: markdown.RenderedText(parent, text)}}
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		children = append(children, renderNode(node, text, depth+1))
	}
	return children
}

func renderNode(node ast.Node, text []byte, depth int) prose {
	tag := ""
	switch node := node.(type) {
	case *ast.Text:
		if node.SoftLineBreak() || node.HardLineBreak() {
			return prose{Text: node.Value.Value(text) + " "}
		}
		return prose{Text: node.Value.Value(text)}
	case *ast.CodeSpan:
		return prose{Tag: "code", Text: node.Value.Value(text)}
	case *ast.AutoLink:
		return prose{Text: node.Label.Value(text)}
	case *ast.RawHTML:
		return prose{Text: node.Value.Str(text)}
	case *ast.CodeBlock:
		return prose{Tag: "pre", Text: node.Value.Str(text)}
	case *ast.HTMLBlock:
		return prose{Tag: "pre", Text: node.Value.Str(text)}
	case *ast.Paragraph:
		if table := asTable(node, text); table != nil {
			return prose{Children: render(table, depth)}
		}
		tag = "p"
	case *gfm.Table:
		tag = "table"
	case *gfm.TableHeader:
		if markdown.RenderedText(node, text) == "" {
			return prose{}
		}
		tag = "tr"
	case *gfm.TableRow:
		tag = "tr"
	case *gfm.TableCell:
		tag = "td"
		if node.Parent().Kind() == gfm.KindTableHeader {
			tag = "th"
		}
	case *ast.Heading:
		tag = "h4"
	case *ast.Blockquote:
		tag = "blockquote"
	case *ast.List:
		tag = "ul"
		if node.IsOrdered() {
			tag = "ol"
		}
	case *ast.ListItem:
		tag = "li"
	case *ast.Emphasis:
		tag = "em"
	case *ast.Strong:
		tag = "strong"
	}
	return prose{Tag: tag, Children: renderChildren(node, text, depth)}
}

// asTable puts an empty header above rows that are quoted without their own. It returns nil for any other paragraph.
func asTable(paragraph *ast.Paragraph, text []byte) []byte {
	var rows []byte
	columns := 1
	for _, line := range paragraph.Source() {
		row := line.Bytes(text)
		if !bytes.HasPrefix(row, []byte("|")) {
			return nil
		}
		rows = append(rows, row...)
		columns = max(columns, bytes.Count(bytes.TrimRight(row, "| \n"), []byte("|"))-bytes.Count(row, []byte(`\|`)))
	}
	return append([]byte(strings.Repeat("| ", columns)+"|\n"+strings.Repeat("|-", columns)+"|\n"), rows...)
}
