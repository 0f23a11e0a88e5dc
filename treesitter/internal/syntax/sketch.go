//go:build cgo

package syntax

import "github.com/refcheck/ref-check/internal/source"

// Sketch is a node made without tree-sitter, for a language that has no grammar.
type Sketch struct {
	source.Span
	Type     string
	Children []Sketch
}

// FromSketch returns the tree that root describes. Its nodes of type ERROR are syntax errors.
func FromSketch(text []byte, root Sketch) *Tree {
	t := &Tree{text: text, Root: &Node{}}
	t.draw(t.Root, root)
	return t
}

func (t *Tree) draw(n *Node, sketch Sketch) {
	n.Span, n.Type, n.Named, n.tree = sketch.Span, sketch.Type, sketch.Type != "", t
	n.HasError = n.IsError()
	n.children = make([]Node, len(sketch.Children))
	for i := range n.children {
		child := &n.children[i]
		child.Parent, child.index = n, int32(i)
		t.draw(child, sketch.Children[i])
		n.HasError = n.HasError || child.HasError
	}
}
