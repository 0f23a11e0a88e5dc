//go:build cgo

// Package syntax runs tree-sitter within limits, and makes its trees cheap to move around in.
package syntax

import (
	sitter "github.com/smacker/go-tree-sitter"
)

// Tree is a parsed text.
type Tree struct {
	Root *Node

	text   []byte
	parsed *sitter.Tree
}

func newTree(text []byte, parsed *sitter.Tree) *Tree {
	root := parsed.RootNode()
	t := &Tree{text: text, parsed: parsed}
	t.Root = &Node{
		End: len(text), Type: root.Type(), Named: true, HasError: root.HasError(),
		tree: t, handle: handleOf(root), unread: true,
	}
	return t
}

// Close frees the tree. Its nodes must not be used afterwards.
func (t *Tree) Close() {
	if t.parsed != nil {
		t.parsed.Close()
	}
}
