package suppress

import (
	"bytes"
	"sync"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

// InMarkdown returns the comments that count in a Markdown file, given the HTML comments that its parse found.
func InMarkdown(file *source.File, commentAt func(offset int) (source.Span, bool)) Comments {
	fences := sync.OnceValue(func() []source.Span { return markdown.IntendedFences(file.Text) })
	return func(offset int) (int, bool) {
		if span, ok := commentAt(offset); ok {
			return span.Start, true
		}
		// Around a sample with fences of its own, the end marker is outside for its author and inside for the parser.
		start := file.LineStart(offset)
		if !bytes.HasPrefix(file.Text[start:], []byte("<!-- "+EndMarker)) {
			return 0, false
		}
		_, fenced := source.SpanAt(fences(), offset)
		return start, !fenced
	}
}
