package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

var fullParser = sync.OnceValue(func() parser.Parser { return parser.New() })

// Tree parses a short text in full, which an index has no need to. It reports false for one that is long enough to be slow.
func Tree(grammar parser.Parser, text []byte) (ast.Node, bool) {
	if len(text) >= timedFrom {
		return nil, false
	}
	return grammar.Parse(text), true
}

// Escape returns Markdown that reads as text does, anywhere in a line but at its start.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range inert.Line(text) {
		if strings.ContainsRune("\\`*_[]<>&#~|$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Fence returns lines as a code block that none of them can close. No lines give no block.
func Fence(language string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	longest := 2
	for _, line := range lines {
		line = strings.TrimLeft(line, " \t")
		longest = max(longest, len(line)-len(strings.TrimLeft(line, "`")))
	}
	if strings.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		language = ""
	}
	fence := strings.Repeat("`", longest+1)
	return slices.Concat([]string{fence + language}, lines, []string{fence})
}

// Quote returns Markdown as a block quotation, which ends any block left open in it. HTML in it becomes text.
func Quote(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = strings.TrimRight("> "+inert.Line(line), " ")
	}
	text := []byte(strings.Join(quoted, "\n"))
	text = escapeTags(text, htmlSpans(text))
	// What was an HTML block is now parsed as Markdown, which may bring more HTML to light.
	if len(htmlSpans(text)) > 0 {
		text = escapeTags(text, []source.Span{{End: len(text)}})
	}
	return strings.Split(string(text), "\n")
}

func escapeTags(text []byte, spans []source.Span) (escaped []byte) {
	from := 0
	for _, span := range spans {
		escaped = append(escaped, text[from:span.Start]...)
		escaped = append(escaped, bytes.ReplaceAll(text[span.Start:span.End], []byte("<"), []byte("&lt;"))...)
		from = span.End
	}
	return append(escaped, text[from:]...)
}

// htmlSpans returns the spans that may hold HTML.
func htmlSpans(text []byte) (spans []source.Span) {
	tree, ok := Tree(fullParser(), text)
	if !ok {
		return []source.Span{{End: len(text)}}
	}
	for node := range descendants(tree) {
		switch node := node.(type) {
		case *ast.HTMLBlock:
			spans = append(spans, linesSpan(node.Value.Segments()))
		case *ast.RawHTML:
			if indices := node.Value.Indices(); len(indices) > 0 {
				spans = append(spans, indicesSpan(indices))
			}
		}
	}
	return spans
}
