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
	if declarer := t.declarerIn(owner); declarer != nil && t.declarationOf(declarer).name.End > at.gap.End {
		return owner // the comment is among its attributes and modifiers
	}
	next := at.container.ChildFrom(at.gap.End)
	for next != nil && (t.lists.has(next) || next.IsError()) && next.ChildFrom(at.gap.End) != nil {
		next = next.ChildFrom(at.gap.End)
	}
	// What comes first was masked. On the same line it leads the node, and above it stands alone.
	if next != nil && next.Start > t.file.LineEnd(at.gap.End) {
		return nil
	}
	for steps := 0; steps < maxLeads && (t.leads.has(next) || t.comments.has(next)) && next.Next() != nil; steps++ {
		next = next.Next()
	}
	return next
}

func (t *tree) codeAfter(at place) *attach.Code {
	next := t.nodeAfter(at)
	if next == nil {
		return t.unnamedCode(at.gap.End, t.file.LineEnd(at.gap.End))
	}
	code := t.codeOf(next)
	code.Span.Start = min(code.Span.Start, t.excerpt.ToFile(at.gap.End))
	code.Import = t.imports.has(next) || t.notCode.has(next)
	return code
}

func (t *tree) codeOf(n *node) *attach.Code {
	if declarer := t.declarerIn(n); declarer != nil {
		construct := t.constructOf(declarer)
		return &attach.Code{Span: construct.Span, Construct: construct}
	}
	return t.unnamedCode(n.Start, t.codeEnd(n))
}

func (t *tree) unnamedCode(start, end int) *attach.Code {
	return &attach.Code{Span: t.excerpt.SpanToFile(source.Span{Start: start, End: end})}
}

// trailedCode returns the code that ends in last and has a comment after it: the innermost
// construct that is named on that line or closed by it, or else the line's statement.
func (t *tree) trailedCode(last *node) *attach.Code {
	if last.Says(",", ";") && last.Previous() != nil && t.declarerIn(last.Parent) == nil {
		last = t.leafAt(last.Previous().End - 1)
	}
	lineStart := t.file.LineStart(last.End - 1)
	if t.ClosesScope(last.Text()) && last.Parent != nil && t.codeEnd(last.Parent) == last.End {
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
	return t.unnamedCode(statement.Start, max(last.End, t.codeEnd(statement)))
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

// firstNamed returns the first construct in the scope of a gap and after it. If there is none,
// it reports whether that scope carries on in the next piece.
func (t *tree) firstNamed(gap source.Span) (construct *attach.Construct, carriesOn bool) {
	n := t.nodeAfter(t.locate(gap))
	if n == nil {
		return nil, false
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
		return nil, !t.piece.Last && (n.Parent == t.Root || t.excerpt.ToFile(n.Parent.Start) < t.piece.Start)
	}
	return t.constructOf(t.declarerIn(last.found)), false
}
