package goast

import (
	"go/ast"
	"sort"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// node adds offsets and a parent to a syntax node. Nodes are made only along the paths to comments.
type node struct {
	syntax ast.Node
	span   source.Span
	parent *node

	children, named []*node
	expanded        bool
	construct       *attach.Construct
	described       bool
}

func (t *tree) children(parent *node) []*node {
	if parent.expanded {
		return parent.children
	}
	parent.expanded = true
	function, _ := parent.syntax.(*ast.FuncDecl)
	ast.Inspect(parent.syntax, func(child ast.Node) bool {
		if _, isComment := child.(*ast.CommentGroup); child == nil || isComment {
			return false
		}
		// A function's type starts at "func", so it overlaps the receiver and name: take its parts instead.
		if child == parent.syntax || function != nil && child == function.Type {
			return true
		}
		span := source.Span{Start: t.tokens.Offset(child.Pos()), End: t.tokens.Offset(child.End())}
		parent.children = append(parent.children, &node{syntax: child, span: span, parent: parent})
		return false
	})
	return parent.children
}

// maxDepth keeps the cost of an annotation bounded.
const maxDepth = 500

// innermost returns the smallest node that holds offset, or nil if that is too deep.
func (t *tree) innermost(offset int) *node {
	at := t.root
	for range maxDepth {
		children := t.children(at)
		i := sort.Search(len(children), func(i int) bool { return children[i].span.End > offset })
		if i == len(children) || !children[i].span.Contains(offset) {
			return at
		}
		at = children[i]
	}
	return nil
}

// nextNamed returns the first construct among scope's children that starts at or after offset.
func (t *tree) nextNamed(scope *node, offset int) *attach.Construct {
	if scope.named == nil {
		scope.named = []*node{}
		for _, child := range t.children(scope) {
			if t.construct(child) != nil {
				scope.named = append(scope.named, child)
			}
		}
	}
	i := sort.Search(len(scope.named), func(i int) bool { return scope.named[i].span.Start >= offset })
	if i == len(scope.named) {
		return nil
	}
	return t.construct(scope.named[i])
}
