// Package treesitter tells ref-check what is around a comment in every language but Go.
//
// One walker serves all the languages. Each is a table that says which nodes of its grammar
// are comments, literals and declarations; CONTRIBUTING.md shows how to add one.
//
// The grammars are written in C. Without cgo the package still builds, and knows no language.
package treesitter
