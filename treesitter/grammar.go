//go:build cgo

package treesitter

import (
	"slices"
	"time"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

type node = syntax.Node

// grammar is all that the walker knows about a language. Any matcher may be left out.
type grammar struct {
	attach.Language
	parser parser
	// dialect lets a file be skimmed, so that only the code around an annotation is parsed.
	// Without one, it is parsed from its start.
	dialect *piece.Dialect
	// indivisible is set when a piece from the middle of a file would not parse.
	indivisible bool

	comments matcher
	// innerDocs are the comments and docstrings that describe the construct around them.
	innerDocs matcher
	// documented returns the declaration above a docstring if it describes that instead, or nil.
	documented func(docstring *node) *node
	literals   matcher
	// rawLines are tokens that run to the end of their line and swallow a "//" comment.
	rawLines matcher

	// declarations are keyed by node type, or by "parent_type.field".
	declarations map[string]declarer
	// nameParts says, by node type, which parts of a compound name to join; nil means all of them.
	nameParts map[string][]string
	// signatures are names that take in their parameters, as "operator bool()" does.
	signatures matcher
	// sigil is dropped from the start of a name.
	sigil string
	// omittedParts are the parts left out of a name, such as "this".
	omittedParts []string
	// wrappers take the name of the first declaration in them: "export", "template<>", a group.
	wrappers matcher
	// leads are attributes, decorators and modifiers.
	leads matcher
	// lists hold statements and have no bracket of their own.
	lists matcher
	// closures are functions with no name.
	closures matcher
	// headers end the opening of a block that has no opening token, and may span lines.
	headers matcher
	// branches are the closers that also open a scope, such as "else".
	branches []string

	imports matcher
	// notCode is a shebang, "<?php" and the like.
	notCode matcher
	// conditionals are the branches of "#if", which the imports may stand in.
	conditionals matcher
	// guard is an include guard, whose contents are at the top level.
	guard matcher
}

// parser returns nil when it has no usable parse.
type parser interface {
	Parse(text []byte, timeLeft *time.Duration) *syntax.Tree
}

// matcher picks out a class of nodes.
type matcher func(n *node) bool

func (m matcher) has(n *node) bool { return m != nil && n != nil && m(n) }

func types(names ...string) matcher {
	return func(n *node) bool { return n.Is(names...) }
}

func anyOf(matchers ...matcher) matcher {
	return func(n *node) bool {
		return slices.ContainsFunc(matchers, func(m matcher) bool { return m(n) })
	}
}

// calls matches a node of one type in which the path leads to one of the words.
func calls(nodeType, path string, words ...string) matcher {
	return func(n *node) bool { return n.Is(nodeType) && n.Find(path).Says(words...) }
}

// declaration is what a node declares. With no name, it declares nothing.
type declaration struct {
	kind            attach.ConstructKind
	qualifier, name *node
	// implied is the name of a construct that the language names itself; name is then its keyword.
	implied string
	// misread is set when a syntax error has cost the declaration its name.
	misread bool
}

type declarer func(n *node) declaration

// named declares whatever the path leads to. In a type, a function is a method and a variable a field.
func named(kind attach.ConstructKind, path string) declarer {
	return func(n *node) declaration { return declaration{kind: kind, name: n.Find(path)} }
}

// itself declares the node as its own name.
func itself(kind attach.ConstructKind) declarer {
	return func(n *node) declaration { return declaration{kind: kind, name: n} }
}

// when narrows a declarer to the nodes that match.
func (d declarer) when(matches matcher) declarer {
	return func(n *node) declaration {
		if !matches(n) {
			return declaration{}
		}
		return d(n)
	}
}

// or tries another declarer on the nodes in which this one finds no name.
func (d declarer) or(other declarer) declarer {
	return func(n *node) declaration {
		if found := d(n); found.name != nil {
			return found
		}
		return other(n)
	}
}

// holds matches a node in which the path leads somewhere or, given types, to one of them.
func holds(path string, nodeTypes ...string) matcher {
	return func(n *node) bool {
		found := n.Find(path)
		return found != nil && (len(nodeTypes) == 0 || found.Is(nodeTypes...))
	}
}

func slashComments(name string, nested bool) attach.Language {
	return attach.Language{
		Name:          name,
		LineComments:  []string{"//"},
		BlockComments: []comment.Pair{{Open: "/*", Close: "*/", Nested: nested}},
	}
}

// testWords are the functions that name a test or a group of tests by their first argument.
var testWords = []string{
	"test", "it", "describe", "suite", "context", "specify", "bench", "scenario", "feature",
	"xit", "fit", "xtest", "xdescribe", "fdescribe",
}
