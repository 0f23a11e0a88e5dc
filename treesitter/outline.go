//go:build cgo

package treesitter

import "github.com/refcheck/ref-check/internal/attach"

// Outline lists the file's named constructs in source order, outer before inner.
func (d *parsedFile) Outline() ([]attach.Construct, bool) {
	var found []attach.Construct
	complete := true
	for p := d.divider.TopLevelAt(0); ; p = d.divider.TopLevelAt(p.End) {
		t := d.treeOf(p.Filled())
		if t != nil {
			found = t.outline(found, t.Root, false)
		}
		complete = complete && t != nil && !t.Root.HasError
		if p.Last {
			return found, complete
		}
	}
}

// outline appends the constructs in a node. A test may hold more tests, and all else in it is local.
func (t *tree) outline(found []attach.Construct, n *node, inTest bool) []attach.Construct {
	for child := n.Child(0); child != nil; child = child.Next() {
		if !child.Named || t.comments.has(child) || t.literals.has(child) || t.imports.has(child) {
			continue
		}
		declared := t.declarationOf(child)
		isTest := declared.name != nil && declared.kind == attach.Test
		switch {
		case declared.name == nil && (inTest || !t.closures.has(child)):
			found = t.outline(found, child, inTest)
		case isTest:
			found = t.outline(append(found, *t.constructOf(child)), child, true)
		case declared.name == nil, inTest:
		case declared.kind == attach.Function, declared.kind == attach.Method:
			found = append(found, *t.constructOf(child))
		default:
			found = t.outline(append(found, *t.constructOf(child)), child, false)
		}
	}
	return found
}
