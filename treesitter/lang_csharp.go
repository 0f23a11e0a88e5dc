//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/csharp"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func cSharpGrammar() *grammar {
	language := slashComments("C#", false)
	language.Closers = []string{"#endif", "#endregion"}
	isConst := func(n *node) bool {
		return n.Parent.Previous().Says("const")
	}
	const bodiless = `(?:\[.*\] *)?(?:\w+ +)*(?:class|struct|interface) +\w[^{};/]*(;\s)`
	// An extension block is parsed as a class, and adds nothing to its members' names.
	isClass := func(n *node) bool { return n.Find("class").Says("class") }
	return &grammar{
		Language: language,
		parser: syntax.Grammar{Load: csharp.GetLanguage, Masks: []mask.Mask{
			mask.Conditionals,
			mask.Rewrite("class", bodiless, "{}"), mask.Rewrite("struct", bodiless, "{}"), mask.Rewrite("interface", bodiless, "{}"),
			mask.Rewrite("extension", `(extension)[<(][^;{}]*\{`, "class _"),
		}},
		comments: types("comment"),
		literals: types("string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"),
		rawLines: types("preproc_arg"),
		declarations: map[string]declarer{
			"namespace_declaration":           named(attach.Module, "name"),
			"class_declaration":               named(attach.Type, "name").when(isClass),
			"struct_declaration":              named(attach.Type, "name"),
			"interface_declaration":           named(attach.Type, "name"),
			"record_declaration":              named(attach.Type, "name"),
			"enum_declaration":                named(attach.Type, "name"),
			"delegate_declaration":            named(attach.Type, "name"),
			"enum_member_declaration":         named(attach.Variant, "name"),
			"method_declaration":              named(attach.Method, "name"),
			"constructor_declaration":         named(attach.Method, "name"),
			"destructor_declaration":          named(attach.Method, "name"),
			"operator_declaration":            cSharpOperator,
			"conversion_operator_declaration": cSharpOperator,
			"local_function_statement":        named(attach.Function, "name"),
			"property_declaration":            named(attach.Property, "name"),
			"event_declaration":               named(attach.Property, "name"),
			"indexer_declaration":             named(attach.Property, "this"),
			"parameter":                       named(attach.Property, "name").when(isRecordComponent),
			"variable_declarator":             named(attach.Constant, "name").when(isConst).or(named(attach.Variable, "name")),
		},
		wrappers: types("field_declaration", "event_field_declaration", "variable_declaration", "local_declaration_statement", "global_statement"),
		leads:    types("attribute_list"),
		closures: types("lambda_expression", "block"),
		imports:  types("using_directive", "extern_alias_directive", "file_scoped_namespace_declaration", "global_attribute", "preproc_nullable", "preproc_pragma"),
		notCode:  types("shebang_directive"),
	}
}

// cSharpOperator is named "operator" and then its sign or its type.
func cSharpOperator(n *node) declaration {
	keyword, parameters := n.Find("operator"), n.Find("parameters")
	if keyword == nil || parameters == nil || parameters.Start < keyword.End {
		return declaration{}
	}
	sign := n.Text()[keyword.End-n.Start : parameters.Start-n.Start]
	return declaration{kind: attach.Method, name: keyword, implied: "operator " + shorten(sign)}
}
