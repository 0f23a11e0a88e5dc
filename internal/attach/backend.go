// Package attach decides what an annotation is attached to. The rules live here, once;
// a backend only parses a language and says what is around a comment.
package attach

import (
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// Backend returns the language of a file, or nil if it is not one that the backend knows.
type Backend func(file *source.File) *Language

// LanguageOf asks each backend in turn.
func LanguageOf(backends []Backend, file *source.File) *Language {
	for _, backend := range backends {
		if language := backend(file); language != nil {
			return language
		}
	}
	return nil
}

// Language is a parser, and the facts that the rules and the screen need about its syntax.
type Language struct {
	Name string
	// Parse returns nil if there is no usable parse. It is safe for concurrent use.
	Parse func(file *source.File) Tree

	// LineComments open a comment that ends with its line.
	LineComments []string
	// BlockComments are the delimiters of comments that may span lines.
	BlockComments []comment.Pair
	// Unscreened open block comments that no fixed delimiter closes. A file that holds one is always parsed.
	Unscreened []string
	// Splices is set when a backslash at the end of a line comment carries it on to the next line.
	Splices bool
	// PlainComments is set when the delimiters alone tell the comments at the start of a file.
	PlainComments bool
	// PlainImport, if set, returns the length of the import that text starts with if that is simple and ends its line, or else 0.
	PlainImport func(text []byte) int
	// Closers are the words and signs, other than brackets, that can end a scope.
	Closers []string
	// Indented is set when indentation delimits scopes.
	Indented bool
	// DeclaresInPlace is set when there are no macros, re-exports or fields made by assignment, so that an outline lacks only the later names of a group.
	DeclaresInPlace bool
	// JSDoc is set when tags such as @typedef declare something from inside a comment.
	JSDoc bool
}

// Tree is a parsed file.
type Tree interface {
	// RegionAt says what the byte at offset is a part of.
	RegionAt(offset int) Region
	// Around describes the code around a block of comments or an inner doc comment.
	Around(block source.Span) Surroundings
	// Outline lists the file's named constructs in source order, outer before inner,
	// leaving out imports and whatever is local to a function. It is not complete if there is a syntax error.
	Outline() (constructs []Construct, complete bool)
	// Close frees the tree.
	Close()
}

// RegionKind is a lexical class of text.
type RegionKind int

// The lexical classes.
const (
	// InCode is anything else, including text that the parser could not classify.
	InCode RegionKind = iota
	InComment
	// InInnerDoc is a comment or docstring that documents the construct around it.
	InInnerDoc
	// InLiteral is a string, template, regex, heredoc or JSX text that the parser positively identified.
	InLiteral
)

// Region is one comment or literal. A comment's span starts at its opener and has no trailing line end.
type Region struct {
	Kind RegionKind
	Span source.Span
}

// IsComment reports whether the region is a comment of either kind.
func (r Region) IsComment() bool { return r.Kind == InComment || r.Kind == InInnerDoc }

// Preamble is what comes before a comment in its file.
type Preamble int

// The preambles.
const (
	AfterCode Preamble = iota
	// AfterImports means that only a package clause, imports and directives come first.
	AfterImports
	// AfterPackage means that the comment stands between Go's package clause and its imports.
	AfterPackage
	// AfterNothing means that no code comes first. A shebang, "<?php" and an include guard are not code.
	AfterNothing
)

// Code is a declaration, statement or other piece of syntax beside a comment.
type Code struct {
	// Span includes leading attributes and decorators, so it may start above the comment.
	Span source.Span
	// Construct is nil for code that has no name.
	Construct *Construct
	// Import marks a package clause or an import.
	Import bool
}

// Surroundings is a backend's answer to "what is around this comment?".
type Surroundings struct {
	// Enclosing is the nearest named construct around the comment.
	Enclosing *Construct
	// SameLine is the code that the comment follows on its first line.
	SameLine *Code
	// Next is the first code after the comment in its scope, however far below; nil at the scope's end.
	Next *Code
	// NextNamed is the first named construct after the comment in its scope. Only orphans need it.
	NextNamed func() *Construct
	Preamble  Preamble
	// TopLevel is set when the comment's scope is the file.
	TopLevel bool
	// Alone is set when the comment is all that a block or a case holds.
	Alone bool
	// Doubtful is set when a syntax error nearby may have hidden the code that follows.
	Doubtful bool
}
