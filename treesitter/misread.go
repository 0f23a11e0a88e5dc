//go:build cgo

package treesitter

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
)

// isMisread reports whether a syntax error has probably given a declaration the wrong name.
// The parser recovers from syntax that it does not know by dropping tokens until the rest fits some rule.
//
// @ref LLP 0002#newer-syntax [implements]: no name is better than a wrong one
func (t *tree) isMisread(declarer, name *node) bool {
	if !t.Root.HasError {
		return false
	}
	outer := ancestor(declarer.Parent, func(n *node) bool {
		declared := t.declarationOf(n)
		return declared.name != nil || declared.misread
	})
	if outer == nil && t.hasLostOwner(declarer) || outer != nil && t.declarationOf(outer).misread {
		return true
	}
	whole := declarer
	for t.wrappers.has(whole.Parent) {
		whole = whole.Parent
	}
	return t.dropsBracketBefore(whole, name.Start) || t.dropsTokenAfter(whole, name)
}

// dropsBracketBefore reports whether the parser dropped more than words from a node before offset.
// A word is a modifier that it does not know. A bracket, ";" or "=" comes after the real name.
func (t *tree) dropsBracketBefore(n *node, offset int) bool {
	if n.IsError() {
		return n.End <= offset && bytes.ContainsAny(n.Text(), "({;=")
	}
	for child := n.Child(0); n.HasError && child != nil && child.Start < offset; child = child.Next() {
		if !t.leads.has(child) && t.dropsBracketBefore(child, offset) {
			return true
		}
	}
	return false
}

// dropsTokenAfter reports whether the parser dropped a word right after the name, which is then a modifier.
func (t *tree) dropsTokenAfter(whole, name *node) bool {
	next := attach.SkipSpace(t.file.Text, name.End)
	if next >= t.file.LineEnd(name.End) || !attach.IsWordByte(t.file.Text[next]) {
		return false
	}
	dropped := ancestor(t.leafAt(next), (*node).IsError)
	return next >= whole.End || dropped != nil && dropped.Start == next
}

// hasLostOwner reports whether a declaration with none around it is indented as the member of one that did not parse.
func (t *tree) hasLostOwner(declarer *node) bool {
	if t.indentAt(declarer.Start) == 0 {
		return false
	}
	top := ancestor(declarer, func(n *node) bool { return isRoot(n.Parent) })
	if top.IsError() || t.indentAt(top.Start) > 0 {
		return true
	}
	header := t.Root.ChildFrom(t.file.LineStart(top.Start))
	return header.IsError() || hasErrorBefore(top, t.file.LineEnd(top.Start))
}

func hasErrorBefore(n *node, offset int) bool {
	for child := n.Child(0); n.HasError && child != nil && child.Start < offset; child = child.Next() {
		if hasErrorBefore(child, offset) {
			return true
		}
	}
	return n.IsError()
}
