//go:build cgo

package syntax

import (
	"slices"
	"sort"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// MaxDepth is how far down a tree is followed. A node at this depth has no children.
const MaxDepth = 2000

// Node is a piece of syntax. Tree-sitter finds a parent or a sibling by searching from the
// root, so a node's children are copied out once, when they are first asked for.
type Node struct {
	// Span neither starts nor ends with a blank.
	source.Span
	Type string
	// Field is the node's role in its parent, if the grammar names one.
	Field  string
	Parent *Node

	tree         *Tree
	handle       handle
	children     []Node
	index, depth int32

	// unread is set while there are children to copy.
	unread bool

	// Named is false for keywords and punctuation.
	Named bool
	// HasError is set when a syntax error lies anywhere in the node.
	HasError bool
}

// IsError reports whether the node is text that the parser could not place.
func (n *Node) IsError() bool { return n.Type == "ERROR" }

// Text returns the node's source.
func (n *Node) Text() []byte { return n.tree.text[n.Start:n.End] }

// Is reports whether the node exists, is no keyword, and has one of the types.
func (n *Node) Is(types ...string) bool {
	return n != nil && n.Named && slices.Contains(types, n.Type)
}

// Says reports whether the node exists and its source is one of the words.
func (n *Node) Says(words ...string) bool {
	return n != nil && slices.ContainsFunc(words, func(word string) bool { return string(n.Text()) == word })
}

// Descend returns the deepest node that holds offset, going no further than one that stop accepts.
func (n *Node) Descend(offset int, stop func(*Node) bool) *Node {
	for !stop(n) {
		child := n.ChildAt(offset)
		if child == nil {
			break
		}
		n = child
	}
	return n
}

// Children returns the children that hold any text. Use them by pointer.
func (n *Node) Children() []Node {
	if n.unread {
		n.children = n.tree.readChildren(n)
		n.unread = false
	}
	return n.children
}

// Child returns the child at index, or nil.
func (n *Node) Child(index int) *Node {
	if children := n.Children(); 0 <= index && index < len(children) {
		return &children[index]
	}
	return nil
}

// Next returns the sibling after the node, or nil.
func (n *Node) Next() *Node { return n.sibling(1) }

// Previous returns the sibling before the node, or nil.
func (n *Node) Previous() *Node { return n.sibling(-1) }

func (n *Node) sibling(step int) *Node {
	if n.Parent == nil {
		return nil
	}
	return n.Parent.Child(int(n.index) + step)
}

// ChildAt returns the child that holds offset, or nil.
func (n *Node) ChildAt(offset int) *Node {
	if child := n.ChildFrom(offset); child != nil && child.Start <= offset {
		return child
	}
	return nil
}

// ChildFrom returns the first child that ends after offset, or nil.
func (n *Node) ChildFrom(offset int) *Node {
	children := n.Children()
	return n.Child(sort.Search(len(children), func(i int) bool { return children[i].End > offset }))
}

// Find follows a path such as "declarator/name|identifier" down from a node, which may be nil.
// A step takes the first child with that field or type, trying alternatives in order;
// "*" is the first named child that is not a comment.
func (n *Node) Find(path string) *Node {
	for step := range strings.SplitSeq(path, "/") {
		if n == nil {
			break
		}
		n = n.step(step)
	}
	return n
}

func (n *Node) step(alternatives string) *Node {
	children := n.Children()
	for wanted := range strings.SplitSeq(alternatives, "|") {
		for i := range children {
			child := &children[i]
			if child.Field == wanted || child.Type == wanted ||
				wanted == "*" && child.Named && !strings.HasSuffix(child.Type, "comment") {
				return child
			}
		}
	}
	return nil
}
