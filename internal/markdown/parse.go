package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/refcheck/ref-check/internal/source"
)

var (
	idMarker = regexp.MustCompile(`\{:? *(?:(?:\.[\w-]+|[\w-]+=(?:"[^"{}\n]*"|[^\s{}]+)) +)*#([^\s{}]+)(?: [^{}\n]*)?\}`)
	onlyTags = regexp.MustCompile(`^(?:<[^<>]*>|\s)*$`)

	indexParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithBlockParsers(
				util.Prioritized[parser.BlockParser](blockMeter{}, 0),
				util.Prioritized[parser.BlockParser](paragraphParser{parser.NewParagraphParser()}, 999)), // just ahead of the usual one
			parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](proseSkipper{}, 1000)))
	})
	indexerKey = parser.NewContextKey()
)

// Parse indexes a document. It keeps text, which must not change afterwards.
//
// @ref LLP 0003#anchors [implements]: every way in which a document defines an anchor
func Parse(text []byte) *Index {
	in := &indexer{prose: map[ast.Node]source.Span{}}
	return in.index(text, indexParser())
}

// index fills in a new document, or returns one that is refused.
func (in *indexer) index(text []byte, grammar parser.Parser) *Index {
	in.doc = &Index{Text: text, FrontMatter: frontMatter(text), byName: map[string]int{}}
	in.base = in.doc.FrontMatter.End
	in.body = text[in.base:]
	err := withinLimits(text, func() {
		if in.markup != nil {
			in.body = asIntended(in.body)
		}
		context := parser.NewContext()
		context.Set(indexerKey, in)
		in.visit(grammar.Parse(in.body, parser.WithContext(context)), 0)
	})
	if err != nil {
		return &Index{Text: text, Refused: err}
	}
	return in.doc
}

func frontMatter(text []byte) source.Span {
	fence, end := "", 0
	for line := range bytes.Lines(text) {
		end += len(line)
		switch word := bytes.TrimRight(line, " \t\r\n"); {
		case fence == "" && string(word) != "---" && string(word) != "+++":
			return source.Span{}
		case fence == "":
			fence = string(word)
		case string(word) == fence:
			return source.Span{End: end}
		}
	}
	return source.Span{}
}

func linesSpan(lines []text.Segment) source.Span {
	if len(lines) == 0 {
		return source.Span{}
	}
	return source.Span{Start: lines[0].Start, End: lines[len(lines)-1].Stop}
}

// indexer walks the syntax tree of the text after the front matter, which starts at base.
type indexer struct {
	budget
	doc  *Index
	body []byte
	base int
	// markup is nil unless that is indexed too.
	markup *Markup
	// prose holds the spans that proseSkipper took from their paragraphs.
	prose map[ast.Node]source.Span
	// GitHub keeps a heading's {#id} in its slug, and authors leave it out; each way numbers its own repeats.
	titles, rendered Slugger
	open             []int
}

// visit indexes the blocks below parent, which is inside depth lists.
func (in *indexer) visit(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			in.heading(node)
		case *ast.HTMLBlock:
			in.html(linesSpan(node.Value.Segments()))
		case *ast.CodeBlock:
			if in.markup != nil {
				in.codeBlock(node)
			}
		case *ast.Paragraph:
			in.paragraph(node, depth)
		case *ast.List:
			in.visit(node, depth+1)
		default:
			in.visit(node, depth)
		}
	}
}

func (in *indexer) paragraph(node *ast.Paragraph, depth int) {
	span, skipped := in.prose[node]
	if !skipped {
		span = linesSpan(node.Source())
	}
	in.doc.Paragraphs = append(in.doc.Paragraphs, span.Shift(in.base))
	if in.markup != nil {
		in.paragraphMarkup(node, span.Shift(in.base), depth)
	} else if !skipped {
		in.inlines(node, span)
	}
}

func (in *indexer) heading(node *ast.Heading) {
	lines := linesSpan(node.Source())
	start := in.lineStart(node.Pos())
	body := in.nextLine(max(node.Pos(), lines.End-1))
	if node.HeadingKind == ast.HeadingKindSetext {
		start = in.lineStart(lines.Start)
		body = in.nextLine(in.nextLine(lines.End - 1))
	}
	doc, offset := in.doc, in.base+start
	for len(in.open) > 0 && doc.Sections[in.open[len(in.open)-1]].Level >= node.Level {
		doc.Sections[in.open[len(in.open)-1]].Span.End = offset
		in.open = in.open[:len(in.open)-1]
	}
	in.open = append(in.open, len(doc.Sections))

	declaredFrom := len(doc.Anchors)
	rendered := RenderedText(node, in.body)
	title := rendered
	for _, marker := range in.inlines(node, lines) {
		title = strings.Replace(title, marker, "", 1)
	}
	title = strings.TrimSpace(title)
	slug := in.titles.Slug(title)
	section := Section{Level: node.Level, Title: title, Anchor: slug, Span: source.Span{Start: offset, End: len(doc.Text)}, Body: in.base + body}
	if len(doc.Anchors) > declaredFrom {
		section.Anchor = doc.Anchors[declaredFrom].Name
	}
	doc.Sections = append(doc.Sections, section)
	doc.define(slug, Slug, offset)
	doc.define(in.rendered.Slug(rendered), Alias, offset)
	doc.define(sectionNumber(title), Number, offset)
	if in.markup != nil {
		in.spans(node, nil)
	}
}

// sectionNumber returns the "3.2" of "3.2 Size", "3.2. Size" or "§3.2: Size".
func sectionNumber(title string) string {
	word, _, _ := strings.Cut(strings.TrimLeft(title, "§ "), " ")
	if number := strings.TrimRight(word, ".):"); strings.Trim(number, "0123456789.") == "" {
		return number
	}
	return ""
}

func (in *indexer) nextLine(offset int) int {
	if i := bytes.IndexByte(in.body[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(in.body)
}
