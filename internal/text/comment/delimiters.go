package comment

import (
	"bytes"
)

// Delimiters is how the comments of a language are written.
type Delimiters struct {
	// Line holds what opens a comment that ends with its line.
	Line  []string
	Block []Pair
}

// Pair opens and closes a block comment.
type Pair struct {
	Open, Close string
	Nested      bool
}

// The pairs that many languages share.
var (
	Stars  = Pair{Open: "/*", Close: "*/"}
	Markup = Pair{Open: "<!--", Close: "-->"}
)

// IsOpenAfter reports whether text leaves a comment open.
func (p Pair) IsOpenAfter(text []byte) bool {
	// A search forwards is many times faster, and most text has no opener.
	return bytes.Contains(text, []byte(p.Open)) && bytes.LastIndex(text, []byte(p.Open)) > bytes.LastIndex(text, []byte(p.Close))
}
