//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/ruby"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func rubyGrammar() *grammar {
	branches := []string{"else", "elsif", "when", "rescue", "ensure"}
	isVisibility := calls("call", "method", "private", "protected", "public", "module_function", "private_class_method")
	isAccessor := calls("call", "method", "attr_reader", "attr_writer", "attr_accessor")
	isTest := func(n *node) bool {
		return n.Find("method").Says(testWords...) && n.Find("block") != nil && n.Find("arguments/*").Is("string", "constant", "scope_resolution", "simple_symbol")
	}
	assignsVariable := holds("left", "identifier", "instance_variable", "class_variable", "global_variable", "left_assignment_list")
	return &grammar{
		Name: "Ruby", LineComments: []string{"#"}, Closers: append([]string{"end"}, branches...),
		// "=end" may have text after it on its line.
		Unscreened: []string{"=begin"},
		parser:     syntax.Grammar{Load: ruby.GetLanguage, Masks: []mask.Mask{mask.RubyAppends}},
		comments:   types("comment"),
		literals:   types("string", "heredoc_body", "regex", "string_array", "symbol_array", "subshell", "delimited_symbol", "uninterpreted"),
		declarations: map[string]declarer{
			"module":           named(attach.Module, "name"),
			"class":            named(attach.Type, "name"),
			"method":           named(attach.Function, "name"),
			"singleton_method": named(attach.Method, "name"),
			"alias":            named(attach.Function, "name"),
			"pair":             named(attach.Property, "key").when(func(n *node) bool { return n.Parent.Is("hash") }),
			"assignment": named(attach.Constant, "left").when(holds("left", "constant", "scope_resolution")).
				or(named(attach.Variable, "left").when(assignsVariable)),
			"call": named(attach.Test, "arguments/*").when(isTest).or(named(attach.Property, "arguments/*").when(isAccessor)),
		},
		nameParts: map[string][]string{"scope_resolution": {"scope", "name"}, "left_assignment_list": {"*"}},
		sigil:     ":",
		wrappers:  anyOf(isVisibility, types("if_modifier", "unless_modifier"), func(n *node) bool { return n.Is("argument_list") && isVisibility(n.Parent) }),
		lists: anyOf(types("body_statement", "block_body"),
			func(n *node) bool { return n.Is("then", "do") && n.Child(0) != nil && n.Child(0).Named }),
		closures: types("do_block", "block", "lambda"),
		headers:  types("method_parameters"),
		branches: branches,
		imports:  calls("call", "method", "require", "require_relative"),
	}
}
