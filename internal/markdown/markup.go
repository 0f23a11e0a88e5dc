package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/refcheck/ref-check/internal/source"
)

// Markup is an Index with what a reader can cite below its headings. Its lists are in document order.
// It costs an inline parse of every paragraph, which Parse avoids.
type Markup struct {
	*Index
	// Fences include their fence lines. Unclosed holds the start of each that has no closing line.
	Fences   []source.Span
	Unclosed []int
	// CodeSpans exclude their backticks. StrayBackticks are those that pair with none.
	CodeSpans      []source.Span
	StrayBackticks []int
	Bold           []Bold
	Items          []Item
}

// Bold is a run of strong emphasis.
type Bold struct {
	// Text is as rendered, and Start is at the opening asterisks.
	Text  string
	Start int
	// Block is what the run would label: its list item, or its paragraph and any list or table that follows.
	Block source.Span
}

// Item is the first paragraph of a list item.
type Item struct {
	source.Span
	// Depth is 1 in a list that is inside no other.
	Depth int
}

// markupParser reads text between tags such as <instructions> as Markdown, which is how a prompt's reader takes it.
var markupParser = sync.OnceValue(func() parser.Parser {
	blocks := prioritized[parser.BlockParser](blockMeter{},
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(),
		commentParser{parser.NewHTMLBlockParser()}, parser.NewParagraphParser())
	inlines := prioritized(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewRawHTMLParser(), parser.NewEmphasisParser())
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...))
})

func prioritized[T any](parsers ...T) (ordered []util.PrioritizedValue[T]) {
	for i, each := range parsers {
		ordered = append(ordered, util.Prioritized(each, i))
	}
	return ordered
}

// commentParser opens an HTML block for a comment only.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// ParseMarkup indexes a document in full, or sets Refused as Parse does. It keeps text, which must not change afterwards.
func ParseMarkup(text []byte) *Markup {
	if len(text) > maxInline {
		return &Markup{Index: &Index{Text: text, Refused: fmt.Errorf("larger than the limit of %d MiB", maxInline>>20)}}
	}
	in := &indexer{markup: &Markup{}}
	doc := in.index(text, markupParser())
	if doc.Refused != nil {
		return &Markup{Index: doc}
	}
	in.markup.Index = doc
	return in.markup
}

// asIntended returns a copy of text, with the same offsets, without two things that CommonMark reads against
// their author's meaning: a fence inside another of the same length, and \`quoting\` inside a code span.
func asIntended(text []byte) []byte {
	masked := slices.Concat(text, []byte("\n\n")) // so that only an unclosed fence reaches the end
	for _, fence := range IntendedFences(masked) {
		if fence.End < len(masked) {
			closer := bytes.LastIndexByte(masked[:fence.End-1], '\n')
			sample := masked[fence.Start:max(fence.Start, closer)]
			mask(sample, "```")
			mask(sample, "~~~")
		}
	}
	for line := range bytes.Lines(masked) {
		if escapes := bytes.Count(line, []byte("\\`")); escapes > 0 && escapes%2 == 0 {
			mask(line, "\\`")
		}
	}
	return masked[:len(text)]
}

// mask overwrites each mark with backslashes, which mean nothing in code.
func mask(text []byte, mark string) {
	if bytes.Contains(text, []byte(mark)) {
		copy(text, bytes.ReplaceAll(text, []byte(mark), bytes.Repeat([]byte{'\\'}, len(mark))))
	}
}

func (in *indexer) paragraphMarkup(node *ast.Paragraph, span source.Span, depth int) {
	block := span
	if next := node.NextSibling(); node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil {
		in.markup.Items = append(in.markup.Items, Item{span, depth})
		block.End = in.endOf(node.Parent())
	} else if next != nil && (next.Kind() == ast.KindList || bytes.HasPrefix(in.body[startOf(next):], []byte("|"))) {
		block.End = in.endOf(next)
	}
	in.spans(node, &block)
}

// endOf returns where the line that starts the block after node starts.
func (in *indexer) endOf(node ast.Node) int {
	for ; node != nil; node = node.Parent() {
		if next := node.NextSibling(); next != nil {
			return in.base + in.lineStart(startOf(next))
		}
	}
	return len(in.doc.Text)
}

func (in *indexer) lineStart(offset int) int {
	return bytes.LastIndexByte(in.body[:min(offset, len(in.body))], '\n') + 1
}

// spans indexes the inline nodes below parent. Block is nil in a heading, whose bold words label nothing.
func (in *indexer) spans(parent ast.Node, block *source.Span) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if !node.Value.IsOwned() {
				in.strayBacktick(node.Value.Index())
			}
		case *ast.CodeSpan:
			if !node.Value.IsOwned() && len(node.Value.Indices()) > 0 {
				in.markup.CodeSpans = append(in.markup.CodeSpans, indicesSpan(node.Value.Indices()).Shift(in.base))
			}
		case *ast.RawHTML:
			if !node.Value.IsOwned() && block != nil && bytes.HasPrefix(in.body[node.Pos():], []byte("<!--")) {
				in.html(indicesSpan(node.Value.Indices()))
			}
		case *ast.Strong:
			if block != nil {
				in.markup.Bold = append(in.markup.Bold, Bold{RenderedText(node, in.body), in.base + node.Pos(), *block})
			}
			in.spans(node, nil)
		default:
			in.spans(node, block)
		}
	}
}

func indicesSpan(indices []text.Index) source.Span {
	return source.Span{Start: indices[0].Start, End: indices[len(indices)-1].Stop}
}

func (in *indexer) strayBacktick(prose text.Index) {
	if i := bytes.IndexByte(in.body[prose.Start:prose.Stop], '`'); i >= 0 && !bytes.HasSuffix(in.body[:prose.Start+i], []byte{'\\'}) {
		in.markup.StrayBackticks = append(in.markup.StrayBackticks, in.base+prose.Start+i)
	}
}

func (in *indexer) codeBlock(node *ast.CodeBlock) {
	lines := linesSpan(node.Value.Segments())
	if node.CodeBlockKind == ast.CodeBlockKindIndented {
		// A fence that is indented too far for CommonMark.
		if startsWithFence(in.body[lines.Start:lines.End]) {
			in.markup.Fences = append(in.markup.Fences, lines.Shift(in.base))
		}
		return
	}
	span := source.Span{Start: in.lineStart(node.Pos()), End: max(lines.End, in.nextLine(node.Pos()))}
	closer := in.nextLine(span.End)
	if startsWithFence(in.body[span.End:closer]) && in.base+closer <= in.endOf(node) {
		span.End = closer
	} else {
		in.markup.Unclosed = append(in.markup.Unclosed, in.base+span.Start)
	}
	in.markup.Fences = append(in.markup.Fences, span.Shift(in.base))
}

func startsWithFence(text []byte) bool {
	text = bytes.TrimLeft(text, " \t>")
	return bytes.HasPrefix(text, []byte("```")) || bytes.HasPrefix(text, []byte("~~~"))
}

// startOf stands in for Pos, which is -1 for a paragraph of one line.
func startOf(block ast.Node) int {
	if paragraph, ok := block.(*ast.Paragraph); ok {
		return linesSpan(paragraph.Source()).Start
	}
	return block.Pos()
}
