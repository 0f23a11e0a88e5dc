package htmlreport

import (
	"bytes"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/text/inert"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// prose is rendered Markdown: an element with children, or text. No tag comes from the document, and the only
// attribute is a number, so HTML stays text, and a link or an image is only its words.
type prose struct {
	Tag  string `json:"tag,omitempty"`
	Text string `json:"text,omitempty"`
	// Number is that of an item in a numbered list.
	Number   *int    `json:"number,omitzero"`
	Children []prose `json:"children,omitempty"`
}

func (p prose) isText() bool { return p.Tag == "" && p.Children == nil }

// deepest bounds the nesting, which the page's script follows by recursion.
const deepest = 24

var proseParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
})

// proseOf renders a part of the document that defines labels.
func proseOf(lines []string, labels linkLabels) []prose {
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(inert.Lines(lines), "\n")
	return render([]byte(labels.definitionsFor(text)+text), 0)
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
		child := renderNode(node, text, depth+1)
		switch last := len(children) - 1; {
		case child.isText() && child.Text == "":
		case child.isText() && last >= 0 && children[last].isText():
			children[last].Text += child.Text
		default:
			children = append(children, child)
		}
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
		return prose{Text: withoutAnchors(node.Value.Str(text))}
	case *ast.CodeBlock:
		return prose{Tag: "pre", Text: node.Value.Str(text)}
	case *ast.HTMLBlock:
		if markup := withoutAnchors(node.Value.Str(text)); strings.TrimSpace(markup) != "" {
			return prose{Tag: "pre", Text: markup}
		}
		return prose{}
	case *ast.LinkReferenceDefinition:
		return prose{}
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
		if node.IsOrdered() {
			return prose{Tag: "ol", Children: numbered(renderChildren(node, text, depth), node, text)}
		}
		tag = "ul"
	case *ast.ListItem:
		tag = "li"
	case *gfm.Strikethrough:
		tag = "del"
	case *ast.Emphasis:
		tag = "em"
	case *ast.Strong:
		tag = "strong"
	}
	children := renderChildren(node, text, depth)
	if tag == "p" && children == nil { // it held only an anchor
		return prose{}
	}
	return prose{Tag: tag, Children: children}
}

var anchorTag = pattern.Lazy(`(?i)</?a(?:\s[^<>]*)?>`)

// withoutAnchors drops the tags of anchors and links, which a reader never sees.
func withoutAnchors(markup string) string { return anchorTag().ReplaceAllString(markup, "") }

// numbered gives items the numbers that they have in the document, of which a quotation may hold only some.
// As in Markdown, a number that is no higher than the one before it stands for the next.
func numbered(items []prose, list *ast.List, text []byte) []prose {
	next, node := list.Start, list.FirstChild()
	for i := 0; i < len(items) && node != nil; i++ {
		marker := bytes.TrimLeft(text[max(0, node.Pos()):], " \t>")
		digits := marker[:len(marker)-len(bytes.TrimLeft(marker, "0123456789"))]
		written, _ := strconv.Atoi(string(digits)) // with no number, it is the next
		items[i].Number = new(max(next, written))
		next, node = *items[i].Number+1, node.NextSibling()
	}
	return items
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
