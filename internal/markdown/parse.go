package markdown

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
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
