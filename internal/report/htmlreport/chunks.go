package htmlreport

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"sync"

	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// compressors are shared, since each has large tables.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// chunkWriter writes values that assets/chunks.js can unpack by name.
type chunkWriter struct {
	out io.Writer
	err error
}

func (c *chunkWriter) write[T any](name string, value T) {
	zip := compressors.Get().(*gzip.Writer)
	defer compressors.Put(zip)
	_, _ = fmt.Fprintf(c.out, `<script type="application/gzip" id="chunk-%s">`, name)
	encoded := base64.NewEncoder(base64.StdEncoding, c.out)
	zip.Reset(encoded)
	c.err = cmp.Or(c.err, inert.WriteJSON(zip, value), zip.Close(), encoded.Close())
	_, _ = io.WriteString(c.out, "</script>\n")
}

// writeEach runs write on all the cores, for every index below count. The chunks come out in the order of the indexes.
func (c *chunkWriter) writeEach(count int, write func(i int, to *chunkWriter)) {
	const mostHeld = 512
	for first := 0; first < count; first += mostHeld {
		held := make([]bytes.Buffer, min(mostHeld, count-first))
		err := parallel.Each(len(held), func(i int) error {
			to := &chunkWriter{out: &held[i]}
			write(first+i, to)
			return to.err
		})
		c.err = cmp.Or(c.err, err)
		for i := range held {
			_, _ = held[i].WriteTo(c.out)
		}
	}
}
