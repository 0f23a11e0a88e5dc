//go:build cgo

package syntax

// #cgo noescape syntax_children
// #cgo nocallback syntax_children
// #include "bridge.h"
import "C"

import (
	"unsafe"

	"github.com/refcheck/ref-check/internal/source"
)

// handle is tree-sitter's own node.
type handle = C.Handle

func stringOf(name C.Name) string {
	return unsafe.String(*(**byte)(unsafe.Pointer(&name.bytes)), int(name.length))
}

// describeChildren makes one call into C, where the binding makes eight for each child and keeps every node in a map.
func describeChildren(parent handle, room []C.Description) []C.Description {
	count := int(C.syntax_children(parent, &room[0], C.uint32_t(len(room))))
	if count > len(room) {
		return describeChildren(parent, make([]C.Description, count))
	}
	return room[:count]
}

func (t *Tree) readChildren(parent *Node) []Node {
	if parent.depth == MaxDepth {
		return nil
	}
	var room [12]C.Description
	described := describeChildren(parent.handle, room[:])
	children, extraTypes := make([]Node, 0, len(described)), map[string]string{}
	for i := range described {
		child := &described[i]
		span, ok := t.trim(int(child.start), int(child.end))
		if !ok {
			continue
		}
		name := stringOf(child._type)
		// A cursor that starts on a renamed node gives the comments in it that name too.
		// Asking for a child by index takes linear time, so that is done once for each way of opening one.
		if bool(child.extra) && name == parent.Type && !parent.IsError() {
			opener := string(t.text[span.Start:min(span.End, span.Start+len("//"))])
			if extraTypes[opener] == "" {
				extraTypes[opener] = stringOf(C.syntax_child_type(parent.handle, C.uint32_t(i)))
			}
			name = extraTypes[opener]
		}
		children = append(children, Node{
			Span: span, Type: name, Field: stringOf(child.field), Parent: parent,
			Named: bool(child.named), HasError: parent.HasError && bool(child.has_error),
			tree: t, handle: child.handle, unread: bool(child.has_children), index: int32(len(children)), depth: parent.depth + 1,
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
