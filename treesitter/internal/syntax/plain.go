//go:build cgo

package syntax

import "github.com/refcheck/ref-check/internal/source"

// PlainNode is a node made without tree-sitter, for a language that has no grammar.
type PlainNode struct {
	source.Span
	Type     string
	Children []PlainNode
}

// FromPlain returns the tree that root describes. Its nodes of type ERROR are syntax errors.
func FromPlain(text []byte, root PlainNode) *Tree {
	t := &Tree{text: text, Root: &Node{}}
	t.build(t.Root, root)
	return t
}

func (t *Tree) build(n *Node, plain PlainNode) {
	n.Span, n.Type, n.Named, n.tree = plain.Span, plain.Type, plain.Type != "", t
	n.HasError = n.IsError()
	n.children = make([]Node, len(plain.Children))
	for i := range n.children {
		child := &n.children[i]
		child.Parent, child.index = n, int32(i)
		t.build(child, plain.Children[i])
		n.HasError = n.HasError || child.HasError
	}
}
