package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// Link is an address in a document: of a link, an image, a link's definition, or an HTML element.
type Link struct {
	// Address is as written, without angle brackets or quotes. For a reference-style link it lies in the definition.
	Address source.Span
	// Text is what stands between a pair of brackets: a link's words, or the label of its definition. It is empty for HTML.
	Text source.Span
}

// Links is what a document points at.
type Links struct {
	// All is in no order. An address is there once for its definition, and again for each text that uses it.
	All []Link
	// Samples are the code blocks, in order.
	Samples []source.Span
}

// FindLinks parses a document for its links. It fails where Parse would refuse the text.
func FindLinks(document []byte) (*Links, error) {
	if refused := refusalOf(document); refused != nil {
		return nil, refused
	}
	base := frontMatter(document).End
	finder := &linkFinder{body: document[base:], base: base, definitions: map[string]source.Span{}}
	if err := withinLimits(document, finder.find); err != nil {
		return nil, err
	}
	return &finder.links, nil
}

// refusalOf holds a text that is long enough to matter to the index's limits, since a full parse counts nothing.
func refusalOf(document []byte) error {
	if len(document) < timedFrom {
		return nil
	}
	return Parse(document).Refused
}

var linkParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](linklessSkipper{}, 1000)))
})

// linklessSkipper spares paragraphs with no bracket and no attribute the inline parse, which is most of the cost.
type linklessSkipper struct{}

func (linklessSkipper) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	span, body := linesSpan(node.Source()), reader.Source()
	prose, below := body[span.Start:span.End], bytes.TrimLeft(body[span.End:], " \t\r\n>")
	mayBeHeading := bytes.HasPrefix(below, []byte("=")) || bytes.HasPrefix(below, []byte("-")) && !isListItem(below)
	if !mayBeHeading && bytes.IndexByte(prose, '[') < 0 && (bytes.IndexByte(prose, '<') < 0 || bytes.IndexByte(prose, '=') < 0) {
		node.SetSource(nil)
	}
}

type linkFinder struct {
	body  []byte
	base  int
	links Links
	// definitions holds where each address is defined. Uses are the reference-style links, which may come first.
	definitions map[string]source.Span
	uses        []use
}

// use is a reference-style link or image, by its address and where its first bracket is.
type use struct {
	address string
	bracket int
}

func (f *linkFinder) find() {
	_ = ast.Walk(linkParser().Parse(f.body), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			f.visit(node)
		}
		return ast.WalkContinue, nil
	})
	for _, use := range f.uses {
		if address, ok := f.definitions[use.address]; ok {
			words := f.bracketed(use.bracket)
			f.add(address, words)
			f.add(address, f.bracketed(words.End+1))
		}
	}
	slices.SortFunc(f.links.Samples, func(a, b source.Span) int { return a.Start - b.Start })
}

func (f *linkFinder) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Link:
		if node.Reference != nil {
			f.uses = append(f.uses, use{node.Destination.Str(f.body), node.Pos()})
		} else {
			f.add(spanOfValue(node.Destination), f.bracketed(node.Pos()))
		}
	case *ast.Image:
		if node.Reference != nil {
			f.uses = append(f.uses, use{node.Destination.Str(f.body), node.Pos() + len("!")})
		} else {
			f.add(spanOfValue(node.Destination), source.Span{})
		}
	case *ast.LinkReferenceDefinition:
		address := spanOfValue(node.Destination)
		f.definitions[node.Destination.Str(f.body)] = address
		// A footnote of one word reads as a definition too, and is as good as one.
		f.add(address, f.bracketed(node.Pos()))
	case *ast.CodeBlock:
		if lines := linesSpan(node.Value.Segments()); lines.End > 0 {
			f.links.Samples = append(f.links.Samples, f.inDocument(lines))
		}
	case *ast.HTMLBlock:
		f.html(linesSpan(node.Value.Segments()))
	case *ast.RawHTML:
		if indices := node.Value.Indices(); !node.Value.IsOwned() && len(indices) > 0 {
			f.html(indicesSpan(indices))
		}
	}
}

func spanOfValue(value text.SingleLineValue) source.Span {
	if value.IsOwned() {
		return source.Span{}
	}
	return source.Span{Start: value.Index().Start, End: value.Index().Stop}
}

func (f *linkFinder) inDocument(span source.Span) source.Span {
	return source.Span{Start: f.base + span.Start, End: f.base + span.End}
}

func (f *linkFinder) add(address, words source.Span) {
	if address.End > address.Start {
		f.links.All = append(f.links.All, Link{f.inDocument(address), f.inDocument(words)})
	}
}

// bracketed returns what the bracket at offset holds.
func (f *linkFinder) bracketed(offset int) source.Span {
	const longest = 1000
	if offset < 0 || offset >= len(f.body) || f.body[offset] != '[' {
		return source.Span{}
	}
	depth := 0
	for i := offset; i < min(len(f.body), offset+longest); i++ {
		switch f.body[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			return source.Span{Start: offset + 1, End: i}
		}
	}
	return source.Span{}
}

// The tokenizer gives no offsets for attributes. Every one is matched, so that none is sought inside another's value.
var attribute = pattern.Lazy(`([^\s=<>"'/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>"']+))`)

func (f *linkFinder) html(span source.Span) {
	tokens := html.NewTokenizer(bytes.NewReader(f.body[span.Start:span.End]))
	for start := span.Start; ; start += len(tokens.Raw()) {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return
		}
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := tokens.Raw()
		for _, match := range attribute().FindAllSubmatchIndex(tag, -1) {
			switch string(bytes.ToLower(tag[match[2]:match[3]])) {
			case "href", "src", "srcset", "poster":
				value := source.Span{Start: start + max(match[4], match[6], match[8]), End: start + max(match[5], match[7], match[9])}
				f.add(value, source.Span{})
			}
		}
	}
}
