package report

import (
	"bytes"
	"cmp"
	"encoding/json/v2"

	"github.com/refcheck/ref-check/internal/text/inert"
)

// JSON writes one value and a newline.
func (p *Printer) JSON[T any](value T, options ...json.Options) {
	p.failure = cmp.Or(p.failure, inert.WriteJSON(p.out, value, options...))
}

// JSONArray writes items as an array with one on each line. No items give "[]".
func (p *Printer) JSONArray[T any](items []T) {
	p.jsonArrayOf(items, func(item T) T { return item })
}

// jsonArrayOf makes each entry as it is written, so that a large report is never held whole.
func (p *Printer) jsonArrayOf[Item, Entry any](items []Item, entryOf func(Item) Entry) {
	var line bytes.Buffer
	encoder := inert.JSONEncoder(&line)
	before, end := "[\n", "[]\n"
	for _, item := range items {
		line.Reset()
		if err := json.MarshalEncode(encoder, new(entryOf(item))); err != nil {
			p.failure = cmp.Or(p.failure, err)
			return
		}
		_, _ = p.out.WriteString(before)
		_, _ = p.out.Write(line.Bytes()[:line.Len()-1])
		before, end = ",\n", "\n]\n"
	}
	_, _ = p.out.WriteString(end)
}
