package report

import (
	"bufio"
	"bytes"
	"encoding/json/v2"
	"io"
	"iter"

	"github.com/refcheck/ref-check/internal/text/inert"
)

// JSONArray writes items as an array with one on each line. No items give "[]".
func JSONArray[T any](out io.Writer, items iter.Seq[T]) error {
	// The buffer keeps its first failure for Flush to return.
	buffered := bufio.NewWriterSize(out, 64<<10)
	var line bytes.Buffer
	encoder := inert.JSONEncoder(&line)
	before, end := "[\n", "[]\n"
	for item := range items {
		line.Reset()
		if err := json.MarshalEncode(encoder, &item); err != nil {
			return err
		}
		_, _ = buffered.WriteString(before)
		_, _ = buffered.Write(line.Bytes()[:line.Len()-1])
		before, end = ",\n", "\n]\n"
	}
	_, _ = buffered.WriteString(end)
	return buffered.Flush()
}
