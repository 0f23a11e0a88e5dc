//go:build cgo

// Package syntax runs tree-sitter within limits, and makes its trees cheap to move around in.
package syntax

import (
	sitter "github.com/smacker/go-tree-sitter"

	"github.com/refcheck/ref-check/internal/source"
)

// Tree is a parsed text.
type Tree struct {
	Root *Node

	text   []byte
	parsed *sitter.Tree
	cursor *sitter.TreeCursor
	types  map[sitter.Symbol]string
}

func newTree(text []byte, parsed *sitter.Tree) *Tree {
	root := parsed.RootNode()
	t := &Tree{text: text, parsed: parsed, cursor: sitter.NewTreeCursor(root), types: map[sitter.Symbol]string{}}
	t.Root = &Node{
		End: len(text), Type: root.Type(), Named: true, HasError: root.HasError(),
		tree: t, unread: root,
	}
	return t
}

// Close frees the tree. Its nodes must not be used afterwards.
func (t *Tree) Close() {
	if t.parsed != nil {
		t.cursor.Close()
		t.parsed.Close()
	}
}

func (t *Tree) readChildren(parent *Node) []Node {
	count := parent.unread.ChildCount()
	if count == 0 || parent.depth == MaxDepth {
		return nil
	}
	children, extraTypes := make([]Node, 0, count), map[string]string{}
	t.cursor.Reset(parent.unread)
	for i, more := 0, t.cursor.GoToFirstChild(); more; i, more = i+1, t.cursor.GoToNextSibling() {
		child := t.cursor.CurrentNode()
		span, ok := t.trim(int(child.StartByte()), int(child.EndByte()))
		if !ok {
			continue
		}
		name := t.typeOf(child)
		// A cursor that starts on a renamed node gives the comments in it that name too.
		// Asking for a child by index takes linear time, so that is done once for each way of opening one.
		if name == parent.Type && !parent.IsError() && child.IsExtra() {
			opener := string(t.text[span.Start:min(span.End, span.Start+len("//"))])
			if extraTypes[opener] == "" {
				extraTypes[opener] = t.typeOf(parent.unread.Child(i))
			}
			name = extraTypes[opener]
		}
		children = append(children, Node{
			Span: span, Type: name, Field: t.cursor.CurrentFieldName(), Parent: parent,
			Named: child.IsNamed(), HasError: parent.HasError && (child.HasError() || child.IsError()),
			tree: t, unread: child, index: int32(len(children)), depth: parent.depth + 1,
		})
	}
	return children
}

// trim returns a range less the blanks at its ends, and false if it is all blank.
func (t *Tree) trim(start, end int) (source.Span, bool) {
	end = min(end, len(t.text))
	for start < end && t.text[start] <= ' ' {
		start++
	}
	for start < end && t.text[end-1] <= ' ' {
		end--
	}
	return source.Span{Start: start, End: end}, start < end
}

func (t *Tree) typeOf(node *sitter.Node) string {
	symbol := node.Symbol()
	name, ok := t.types[symbol]
	if !ok {
		name = node.Type()
		t.types[symbol] = name
	}
	return name
}
