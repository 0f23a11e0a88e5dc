//go:build cgo

// Package zig divides Zig source into tokens, brackets and items. It stands in for a grammar,
// which it can do because no Zig token spans lines.
package zig

import (
	"bytes"
	"time"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

// The types of node. Punctuation has none.
const (
	Comment  = "comment"
	InnerDoc = "inner_comment"
	String   = "string"
	Word     = "word"
	// Group is a pair of brackets and the items between them.
	Group = "group"
	// Item is a declaration, statement, field or argument.
	Item = "item"
)

// Parser parses Zig.
type Parser struct{}

// Parse never fails: what it cannot place becomes an ERROR node.
func (Parser) Parse(text []byte, _ *time.Duration) *syntax.Tree {
	r := reader{text: text}
	r.advance()
	root := syntax.PlainNode{End: len(text), Type: "file", Children: r.items(0)}
	for !r.done() { // a bracket that closes nothing
		r.token.Type = "ERROR"
		root.Children = append(append(root.Children, r.advance()), r.items(0)...)
	}
	return syntax.FromPlain(text, root)
}

type reader struct {
	text  []byte
	token syntax.PlainNode
}

func (r *reader) done() bool { return r.token.Start == len(r.text) }

func (r *reader) atSign(signs string) bool {
	return !r.done() && r.token.Type == "" && bytes.IndexByte([]byte(signs), r.text[r.token.Start]) >= 0
}

// items reads up to a closing bracket.
func (r *reader) items(depth int) []syntax.PlainNode {
	var items []syntax.PlainNode
	for !r.done() && !r.atSign(")]}") {
		if r.token.Type == Comment || r.token.Type == InnerDoc {
			items = append(items, r.advance())
		} else {
			items = append(items, r.item(depth))
		}
	}
	return items
}

func (r *reader) item(depth int) syntax.PlainNode {
	item := syntax.PlainNode{Span: r.token.Span, Type: Item}
	for last := false; !last && !r.done() && !r.atSign(")]}"); {
		last = r.atSign(";,")
		opens, block := r.atSign("([{"), r.atSign("{")
		part := r.advance()
		if opens && depth < syntax.MaxDepth {
			part = r.group(part, depth+2)
			last = block && r.startsItem(part.End)
		}
		item.Children = append(item.Children, part)
		item.End = part.End
	}
	return item
}

func (r *reader) group(opener syntax.PlainNode, depth int) syntax.PlainNode {
	group := syntax.PlainNode{Span: opener.Span, Type: "ERROR", Children: append([]syntax.PlainNode{opener}, r.items(depth)...)}
	if !r.done() {
		group.Type = Group
		group.Children = append(group.Children, r.advance())
	}
	group.End = group.Children[len(group.Children)-1].End
	return group
}

// startsItem reports whether the token after a block that ends at offset starts something new.
func (r *reader) startsItem(offset int) bool {
	next := r.text[r.token.Start:]
	return r.token.Type != "" && (r.token.Type == Comment || bytes.IndexByte(r.text[offset:r.token.Start], '\n') >= 0) &&
		!attach.StartsWithWord(next, []string{"else", "catch", "orelse", "and", "or"})
}

// advance returns the current token and reads the next.
func (r *reader) advance() syntax.PlainNode {
	current := r.token
	start := attach.SkipSpace(r.text, current.End)
	kind, length := scan(r.text[start:])
	r.token = syntax.PlainNode{Start: start, End: start + length, Type: kind}
	return current
}

func scan(text []byte) (kind string, length int) {
	switch {
	case len(text) == 0:
		return "", 0
	case bytes.HasPrefix(text, []byte("//!")):
		return InnerDoc, lineLength(text)
	case bytes.HasPrefix(text, []byte("//")):
		return Comment, lineLength(text)
	case bytes.HasPrefix(text, []byte(`\\`)):
		return String, lineLength(text)
	case bytes.HasPrefix(text, []byte(`@"`)):
		_, length = scan(text[1:])
		return Word, length + 1
	case text[0] == '"' || text[0] == '\'':
		return scanQuoted(text)
	case text[0] == '@' || attach.IsWordByte(text[0]):
		for length = 1; length < len(text) && attach.IsWordByte(text[length]); {
			length++
		}
		return Word, length
	}
	return "", 1
}

func scanQuoted(text []byte) (kind string, length int) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case text[0]:
			return String, i + 1
		case '\\':
			i++
		}
	}
	return "ERROR", lineLength(text)
}

func lineLength(text []byte) int {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return attach.SkipSpaceBack(line, len(line))
}
