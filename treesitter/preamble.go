//go:build cgo

package treesitter

import "github.com/refcheck/ref-check/internal/attach"

// opening says where a file's first code starts, and its first code that is not an import.
type opening struct{ firstCode, firstBody int }

func (t *tree) preambleBefore(offset int) attach.Preamble {
	if t.opening == nil {
		t.opening = &opening{len(t.file.Text), len(t.file.Text)}
		t.readOpening(t.Root)
	}
	switch {
	case offset <= t.opening.firstCode:
		return attach.AfterNothing
	case offset <= t.opening.firstBody:
		return attach.AfterImports
	}
	return attach.AfterCode
}

// readOpening reports whether it found the file's body among a node's children.
func (t *tree) readOpening(n *node) bool {
	for child := n.Child(0); child != nil; child = child.Next() {
		switch {
		case t.comments.has(child), t.notCode.has(child), child.Says(";"):
		case t.guard.has(child):
			if t.readOpening(child) {
				return true
			}
		default:
			t.opening.firstCode = min(t.opening.firstCode, child.Start)
			if !t.imports.has(child) {
				t.opening.firstBody = child.Start
				return true
			}
		}
	}
	return false
}
