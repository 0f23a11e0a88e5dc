//go:build cgo

// Package syntax runs tree-sitter within limits, and makes its trees cheap to move around in.
package syntax

// #cgo noescape syntax_parse
// #cgo nocallback syntax_parse
// #include "bridge.h"
import "C"

import (
	"time"
	"unsafe"
)

// Tree is a parsed text.
type Tree struct {
	Root *Node

	text []byte
}

// parse returns nil if the time runs out. It makes one call into C, where the binding makes ten and sets two finalizers.
func parse(language unsafe.Pointer, input []byte, limit time.Duration) *Tree {
	root := C.syntax_parse(language, (*C.char)(unsafe.Pointer(&input[0])), C.uint32_t(len(input)), C.uint64_t(max(1, limit.Microseconds())))
	if root.handle.tree == 0 {
		return nil
	}
	t := &Tree{}
	t.Root = &Node{Type: stringOf(root._type), Named: true, HasError: bool(root.has_error), tree: t, handle: root.handle, unread: true}
	return t
}

// Close frees the tree, which may be nil. Its nodes must not be used afterwards.
func (t *Tree) Close() {
	if t != nil && t.Root.handle.tree != 0 {
		C.syntax_free(t.Root.handle)
		t.Root.handle.tree = 0
	}
}
