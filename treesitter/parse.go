//go:build cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

func (g *grammar) parse(file *source.File, through int) attach.Tree {
	parsed := g.parser.Parse(file.Text, []source.Span{{End: len(file.Text)}})
	if parsed == nil {
		return nil
	}
	return newTree(g, file, parsed)
}
