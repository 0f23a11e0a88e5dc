package htmlreport

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/refcheck/ref-check/internal/inert"
	"github.com/refcheck/ref-check/internal/markdown"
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

func proseOf(lines []string) []prose {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = inert.Line(line)
	}
	return render([]byte(strings.Join(shown, "\n")), 0)
}

func render(text []byte, depth int) []prose {
	tree, ok := markdown.Tree(text)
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
		if table, ok := renderTable(node, text, depth); ok {
			return table
		}
		tag = "p"
	case *ast.Heading:
		tag = "h4"
	case *ast.Blockquote:
		tag = "blockquote"
	case *ast.List:
		if tag = "ul"; node.IsOrdered() {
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

// renderTable reads a paragraph whose lines all start with a bar. Goldmark's tables come with
// its HTML renderer, whose package would be initialised by every run of the command.
func renderTable(paragraph *ast.Paragraph, text []byte, depth int) (prose, bool) {
	const escapedBar = `\|`
	table, lines := prose{Tag: "table"}, paragraph.Source()
	for i, segment := range lines {
		line := bytes.TrimSpace(text[segment.Start:segment.Stop])
		if !bytes.HasPrefix(line, []byte("|")) {
			return prose{}, false
		}
		if i == 1 && isRule(line) {
			continue
		}
		row, tag := prose{Tag: "tr"}, "td"
		if i == 0 && len(lines) > 1 && isRule(text[lines[1].Start:lines[1].Stop]) {
			tag = "th"
		}
		// No line holds a line break, so one can stand in for an escaped bar.
		for cell := range strings.SplitSeq(strings.Trim(strings.ReplaceAll(string(line), escapedBar, "\n"), "|"), "|") {
			// The entity in front keeps a cell such as "-" or "1." from opening a block.
			inline := render([]byte("&#32;"+strings.ReplaceAll(cell, "\n", "|")), depth+2)
			row.Children = append(row.Children, prose{Tag: tag, Children: inline})
		}
		table.Children = append(table.Children, row)
	}
	return table, len(table.Children) > 0
}

func isRule(line []byte) bool { return len(bytes.Trim(line, "|-: \n")) == 0 }
