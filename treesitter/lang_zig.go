//go:build cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/zig"
)

func zigGrammar() *grammar {
	return &grammar{
		Name: "Zig", LineComments: []string{"//"},
		parser:       zig.Parser{},
		comments:     types(zig.Comment, zig.InnerDoc),
		innerDocs:    types(zig.InnerDoc),
		literals:     types(zig.String),
		declarations: map[string]declarer{zig.Item: zigDeclaration},
		closures:     func(n *node) bool { return n.Is(zig.Item) && n.Child(0).Says("comptime") },
		imports: func(n *node) bool {
			equals := zigToken(n, "=")
			return equals != nil && equals.Next().Says("@import")
		},
	}
}

var zigContainers = []string{"struct", "union", "opaque", "enum", "error"}

func zigDeclaration(item *node) declaration {
	first := item.Child(0)
	for first.Says("pub", "export", "extern", "inline", "noinline", "threadlocal", "comptime") || first.Is(zig.String) {
		first = first.Next()
	}
	switch container := zigContainer(item.Parent); {
	case first.Says("test") && first.Next().Is(zig.Word, zig.String):
		return declaration{kind: attach.Test, name: first.Next()}
	case !first.Is(zig.Word):
	case first.Says("fn") && first.Next().Is(zig.Word):
		return declaration{kind: attach.Function, name: first.Next()}
	case first.Says("const") && zigToken(item, zigContainers...) != nil:
		return declaration{kind: attach.Type, name: first.Next()}
	case first.Says("const"):
		return declaration{kind: attach.Constant, name: first.Next()}
	case first.Says("var"):
		return declaration{kind: attach.Variable, name: first.Next()}
	case container.Says("enum", "error") && !first.Says("usingnamespace", "test"):
		return declaration{kind: attach.Variant, name: first}
	case container.Says("union") && !first.Says("usingnamespace", "test"),
		(container.Says(zigContainers...) || isRoot(item.Parent)) && first.Next().Says(":"):
		return declaration{kind: attach.Field, name: first}
	}
	return declaration{}
}

// zigContainer returns the word before a pair of braces, passing over arguments as in "enum(u8) {".
func zigContainer(group *node) *node {
	if !group.Child(0).Says("{") {
		return nil
	}
	before := group.Previous()
	if before.Is(zig.Group) {
		return before.Previous()
	}
	return before
}

// zigToken returns the first child of an item that is one of the words, or nil.
func zigToken(item *node, words ...string) *node {
	token := item.Child(0)
	for token != nil && !token.Says(words...) {
		token = token.Next()
	}
	return token
}
