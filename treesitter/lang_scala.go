//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/scala"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func scalaGrammar() *grammar {
	language := slashComments("Scala", true)
	language.Closers = []string{"end"}
	isProperty := func(n *node) bool { return n.Find("val|var") != nil || n.Parent.Parent.Find("case") != nil }
	isTest := func(n *node) bool {
		return n.Find("function/function").Says(testWords...) && n.Find("function/arguments/*").Is("string")
	}
	return &grammar{
		Language: language,
		parser:   syntax.Grammar{Load: scala.GetLanguage, Masks: []mask.Mask{mask.ScalaXML}},
		comments: types("comment", "block_comment"),
		literals: types("string", "interpolated_string"),
		declarations: map[string]declarer{
			"class_definition":     named(attach.Type, "name"),
			"object_definition":    named(attach.Type, "name"),
			"trait_definition":     named(attach.Type, "name"),
			"enum_definition":      named(attach.Type, "name"),
			"type_definition":      named(attach.Type, "name"),
			"package_object":       named(attach.Module, "name"),
			"function_definition":  named(attach.Function, "name"),
			"function_declaration": named(attach.Function, "name"),
			"val_definition":       named(attach.Constant, "pattern"),
			"val_declaration":      named(attach.Constant, "name"),
			"given_definition":     named(attach.Constant, "name"),
			"var_definition":       named(attach.Variable, "pattern"),
			"var_declaration":      named(attach.Variable, "name"),
			"class_parameter":      named(attach.Field, "name").when(isProperty),
			"simple_enum_case":     named(attach.Variant, "name"),
			"full_enum_case":       named(attach.Variant, "name"),
			"call_expression":      named(attach.Test, "function/arguments/*").when(isTest),
		},
		nameParts: map[string][]string{"identifiers": {"*"}, "tuple_pattern": {"*"}, "typed_pattern": {"*"}, "case_class_pattern": {"pattern"}},
		wrappers:  types("enum_case_definitions"),
		leads:     types("modifiers", "annotation"),
		lists:     types("indented_block", "indented_cases"),
		closures:  types("lambda_expression", "block", "indented_block"),
		imports: anyOf(types("import_declaration"),
			func(n *node) bool { return n.Is("package_clause") && n.Find("body") == nil }),
	}
}
