package annotation

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/source"
)

// notebook is the text of a Jupyter notebook's cells, without their outputs.
type notebook struct {
	text []byte
	// origins holds, for each byte of text, where its character lies in the file.
	origins []source.Span
}

// readNotebook reports false for text that is not JSON.
func readNotebook(text []byte) (*notebook, bool) {
	cells := &notebook{}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	// A cell's members are three levels down: in the notebook, in its list of cells, in the cell.
	const cellDepth = 3
	for inSource := false; ; {
		start := int(decoder.InputOffset())
		token, err := decoder.ReadToken()
		if err != nil {
			return cells, errors.Is(err, io.EOF)
		}
		end := int(decoder.InputOffset())
		_, tokens := decoder.StackIndex(decoder.StackDepth())
		switch {
		case decoder.StackDepth() < cellDepth:
			inSource = false
		case token.Kind() != '"':
		case decoder.StackDepth() == cellDepth && tokens%2 == 1:
			inSource = token.String() == "source"
			cells.add([]byte("\n\n"), source.Span{Start: end, End: end})
		case inSource:
			cells.addString(text[:end-1], start+bytes.IndexByte(text[start:], '"')+1)
		}
	}
}

// addString adds the contents of the JSON string that runs from offset to the end of text.
func (n *notebook) addString(text []byte, offset int) {
	for offset < len(text) {
		character, length := text[offset:offset+1], 1
		if text[offset] == '\\' {
			escape := string(text[offset:min(len(text), offset+len(`\u0000`))])
			// Go lacks only "\/" and the halves of a surrogate pair, whose letters then stand for themselves.
			character, length = text[offset+1:offset+2], 2
			if r, _, rest, err := strconv.UnquoteChar(escape, '"'); err == nil {
				character, length = utf8.AppendRune(nil, r), len(escape)-len(rest)
			}
		}
		n.add(character, source.Span{Start: offset, End: offset + length})
		offset += length
	}
}

func (n *notebook) add(character []byte, origin source.Span) {
	n.text = append(n.text, character...)
	for range character {
		n.origins = append(n.origins, origin)
	}
}

// located moves an annotation's offsets from the cells' text to the file.
func (n *notebook) located(found Annotation) Annotation {
	for _, span := range found.Spans() {
		switch {
		case span.End == 0:
		case span.Start == span.End:
			*span = source.Span{Start: n.origins[span.End-1].End, End: n.origins[span.End-1].End}
		default:
			*span = source.Span{Start: n.origins[span.Start].Start, End: n.origins[span.End-1].End}
		}
	}
	found.HeadEnd = n.origins[found.HeadEnd-1].End
	return found
}
