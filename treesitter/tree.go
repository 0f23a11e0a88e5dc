//go:build cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

// tree answers the attachment rules from one parse. It keeps what it has worked out,
// so that many annotations in one place cost no more than one pass over it.
type tree struct {
	*grammar
	*syntax.Tree
	file *source.File

	lastRegion attach.Region
	lastGap    source.Span
	declared   map[*node]declaration
	constructs map[*node]*attach.Construct
	searches   map[*node]search
	opening    *opening
}

func newTree(g *grammar, file *source.File, parsed *syntax.Tree) *tree {
	return &tree{
		grammar: g, Tree: parsed, file: file,
		declared: map[*node]declaration{}, constructs: map[*node]*attach.Construct{}, searches: map[*node]search{},
	}
}

// leafAt returns the comment or the deepest node at offset.
func (t *tree) leafAt(offset int) *node { return t.Root.Descend(offset, t.comments) }

// ancestor returns the nearest of a node and those around it that matches, or nil.
func ancestor(n *node, matches matcher) *node {
	for n != nil && !matches.has(n) {
		n = n.Parent
	}
	return n
}
