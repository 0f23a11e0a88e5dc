//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/swift"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func swiftGrammar() *grammar {
	language := slashComments("Swift", true)
	language.Closers = []string{"#endif"}
	isLet := calls("property_declaration", "value_binding_pattern", "let")
	isMember := func(n *node) bool { return n.Parent.Is("class_body", "enum_class_body") }
	return &grammar{
		Language: language,
		parser: syntax.Grammar{Load: swift.GetLanguage, StateSize: 4, Masks: []mask.Mask{
			mask.Rewrite("nonisolated(", `[^"/\n]*nonisolated(\(\w+\))`, ""),
		}},
		comments: types("comment", "multiline_comment"),
		literals: types("line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal"),
		rawLines: types("directive"),
		declarations: map[string]declarer{
			"class_declaration":             named(attach.Type, "name"),
			"protocol_declaration":          named(attach.Type, "name"),
			"typealias_declaration":         named(attach.Type, "name"),
			"associatedtype_declaration":    named(attach.Type, "name"),
			"function_declaration":          named(attach.Function, "name"),
			"protocol_function_declaration": named(attach.Function, "name"),
			"init_declaration":              named(attach.Method, "init"),
			"deinit_declaration":            named(attach.Method, "deinit"),
			"subscript_declaration":         named(attach.Method, "subscript"),
			"protocol_property_declaration": named(attach.Property, "name"),
			"property_declaration": named(attach.Property, "name").when(isMember).
				or(named(attach.Constant, "name").when(isLet)).or(named(attach.Variable, "name")),
			"enum_entry.name":   itself(attach.Variant),
			"macro_declaration": named(attach.Macro, "simple_identifier"),
		},
		nameParts: map[string][]string{"pattern": {"simple_identifier|pattern"}, "user_type": nil, "type_arguments": {}},
		wrappers:  types("enum_entry"),
		leads:     types("modifiers", "attribute"),
		lists:     types("statements"),
		closures:  types("lambda_literal", "statements"),
		imports:   types("import_declaration"),
		notCode:   types("shebang_line"),
	}
}
