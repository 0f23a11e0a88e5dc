package attach

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/source"
)

// Head is as much of the comments and imports that a file starts with as can be read without a parser.
type Head struct {
	// End is where the first item that needs one starts.
	End int
	// FirstImport is End if there is none.
	FirstImport int
	// blocks are the runs of comments that start a line below the first import.
	blocks []source.Span
}

// Head reads the start of a text. It reads nothing in a language without PlainComments.
func (l *Language) Head(text []byte) Head {
	head := Head{FirstImport: len(text)}
	if l.PlainComments && bytes.HasPrefix(text, []byte("#!/")) && l.PlainImport != nil {
		head.End = indexFrom(text, []byte{'\n'}, 0)
	}
	for inBlock := false; l.PlainComments; {
		next, newlines := nextText(text, head.End)
		length, _ := l.CommentLength(text[next:])
		switch {
		case length == 0 && l.PlainImport != nil:
			length, inBlock = l.PlainImport(text[next:]), false
			head.FirstImport = min(head.FirstImport, next)
		case length == 0:
		case inBlock && newlines <= 1:
			head.blocks[len(head.blocks)-1].End = next + length
		case next > head.FirstImport:
			head.blocks, inBlock = append(head.blocks, source.Span{Start: next, End: next + length}), true
		}
		head.End = next + length
		if length == 0 {
			break
		}
	}
	head.FirstImport = min(head.FirstImport, head.End)
	return head
}
