//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func kotlinGrammar() *grammar {
	isLocal := func(n *node) bool { return n.Parent.Is("statements") }
	const variable = "variable_declaration|multi_variable_declaration"
	return &grammar{
		Language: slashComments("Kotlin", true),
		parser: syntax.Grammar{Load: kotlin.GetLanguage, Masks: []mask.Mask{
			mask.KotlinAnnotations,
			mask.Rewrite("context(", `(?:\w+ +)*(context\((?:[^()"/{}]|\([^()"/{}]*\))*\))\s+(?:[@\w]+\s+)*(?:fun|val|var|class)\b`, "@context"),
			mask.Rewrite("fun interface", `(?:\w+ +)*(fun) interface`, ""),
			mask.Rewrite(`$$"`, `[^"\n]*?(\$\$+)"`, ""),
		}},
		comments: types("line_comment", "multiline_comment"),
		literals: types("string_literal"),
		declarations: map[string]declarer{
			"class_declaration":     named(attach.Type, "type_identifier"),
			"object_declaration":    named(attach.Type, "type_identifier"),
			"type_alias":            named(attach.Type, "type_identifier"),
			"companion_object":      named(attach.Type, "type_identifier").or(unnamedCompanion),
			"function_declaration":  withReceiver(named(attach.Function, "simple_identifier")),
			"secondary_constructor": named(attach.Method, "constructor"),
			"enum_entry":            named(attach.Variant, "simple_identifier"),
			"class_parameter":       named(attach.Property, "simple_identifier").when(holds("binding_pattern_kind")),
			"property_declaration":  withReceiver(named(attach.Variable, variable).when(isLocal).or(named(attach.Property, variable))),
		},
		nameParts: map[string][]string{
			"variable_declaration": {"simple_identifier"}, "multi_variable_declaration": {"*"},
			"user_type": nil, "nullable_type": {"*"}, "type_arguments": {},
		},
		leads:    types("modifiers", "annotation"),
		lists:    types("statements", "import_list"),
		closures: types("lambda_literal", "statements"),
		imports:  types("package_header", "import_list", "import_header", "file_annotation"),
		notCode:  types("shebang_line"),
	}
}

func unnamedCompanion(n *node) declaration {
	return declaration{kind: attach.Type, name: n.Find("companion"), implied: "Companion"}
}

// withReceiver qualifies an extension by the type that it extends.
func withReceiver(declare declarer) declarer {
	return func(n *node) declaration {
		found := declare(n)
		if found.name != nil && found.name.Previous().Says(".") {
			found.qualifier = found.name.Previous().Previous()
		}
		return found
	}
}
