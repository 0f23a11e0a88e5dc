//go:build cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// maxLeads bounds a run of attributes, so that comments among them cost linear time.
const maxLeads = 256

// nodeAfter returns the declaration or statement that follows a comment, or nil if a bare token does.
func (t *tree) nodeAfter(at place) *node {
	owner := at.container
	for t.leads.has(owner) {
		owner = owner.Parent
	}
	if declarer := t.declarerIn(owner); declarer != nil && t.declarationOf(declarer).name.Start >= at.gap.End {
		return owner // the comment is among its attributes and modifiers
	}
	next := at.container.ChildAt(at.gap.End)
	for next != nil && (t.lists.has(next) || next.IsError()) && next.ChildAt(at.gap.End) != nil {
		next = next.ChildAt(at.gap.End)
	}
	for steps := 0; steps < maxLeads && (t.leads.has(next) || t.comments.has(next)) && next.Next() != nil; steps++ {
		next = next.Next()
	}
	return next
}

func (t *tree) codeAfter(at place, next *node) *attach.Code {
	if next == nil {
		return &attach.Code{Span: source.Span{Start: at.gap.End, End: t.file.LineEnd(at.gap.End)}}
	}
	code := t.codeOf(next)
	code.Span.Start = min(code.Span.Start, at.gap.End)
	return code
}

func (t *tree) codeOf(n *node) *attach.Code {
	code := &attach.Code{Import: t.imports.has(n) || t.notCode.has(n)}
	if declarer := t.declarerIn(n); declarer != nil {
		code.Construct = t.constructOf(declarer)
		code.Span = code.Construct.Span
	} else {
		code.Span = source.Span{Start: n.Start, End: t.codeEnd(n)}
	}
	return code
}

// trailedCode returns the code that ends in last and has a comment after it: the innermost
// construct that is named on that line or closed by it, or else the line's statement.
func (t *tree) trailedCode(last *node) *attach.Code {
	if last.Says(",", ";") && last.Previous() != nil && t.declarerIn(last.Parent) == nil {
		last = t.leafAt(last.Previous().End - 1)
	}
	lineStart := t.file.LineStart(last.End - 1)
	if t.ClosesScope(last.Text()) && last.Parent != nil && last.Parent.End == last.End {
		lineStart = t.file.LineStart(last.Parent.Start)
	}
	statement := last
	for n := last; n != nil && n != t.Root && !t.lists.has(n); n = n.Parent {
		if declarer := t.declarerIn(n); declarer != nil && t.declarationOf(declarer).name.Start >= lineStart {
			return t.codeOf(declarer)
		}
		if n.Start < lineStart {
			break
		}
		statement = n
	}
	return &attach.Code{Span: source.Span{Start: statement.Start, End: max(last.End, t.codeEnd(statement))}}
}

// codeEnd returns where a node ends, less the comments that a grammar has tucked into its end.
func (t *tree) codeEnd(n *node) int {
	last := n.Child(len(n.Children()) - 1)
	if last == nil || last.End < n.End {
		return n.End
	}
	for t.comments.has(last) && last.Previous() != nil {
		last = last.Previous()
	}
	return t.codeEnd(last)
}

// search is the last look for a named construct among a node's children.
type search struct {
	from  int
	found *node
}

// firstNamedFrom returns the first construct among a node and its later siblings.
func (t *tree) firstNamedFrom(n *node) *attach.Construct {
	if n == nil {
		return nil
	}
	last, searched := t.searches[n.Parent]
	if !searched || n.Start < last.from || last.found != nil && n.Start > last.found.Start {
		last = search{from: n.Start, found: n}
		for last.found != nil && t.declarerIn(last.found) == nil {
			last.found = last.found.Next()
		}
		t.searches[n.Parent] = last
	}
	if last.found == nil {
		return nil
	}
	return t.constructOf(t.declarerIn(last.found))
}
