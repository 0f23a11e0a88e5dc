//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/java"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func javaGrammar() *grammar {
	return &grammar{
		Language: slashComments("Java", false),
		parser:   syntax.Grammar{Load: java.GetLanguage},
		comments: types("line_comment", "block_comment"),
		literals: types("string_literal"),
		declarations: map[string]declarer{
			"class_declaration":                   named(attach.Type, "name"),
			"interface_declaration":               named(attach.Type, "name"),
			"enum_declaration":                    named(attach.Type, "name"),
			"record_declaration":                  named(attach.Type, "name"),
			"annotation_type_declaration":         named(attach.Type, "name"),
			"method_declaration":                  named(attach.Method, "name"),
			"constructor_declaration":             named(attach.Method, "name"),
			"compact_constructor_declaration":     named(attach.Method, "name"),
			"annotation_type_element_declaration": named(attach.Method, "name"),
			"enum_constant":                       named(attach.Variant, "name"),
			"variable_declarator":                 named(attach.Variable, "name"),
			"formal_parameter":                    named(attach.Field, "name").when(isRecordComponent),
			"module_declaration":                  named(attach.Module, "name"),
		},
		wrappers: types("field_declaration", "constant_declaration", "local_variable_declaration"),
		leads:    types("modifiers"),
		lists:    types("enum_body_declarations"),
		closures: types("lambda_expression", "block"),
		imports:  types("package_declaration", "import_declaration"),
	}
}

func isRecordComponent(parameter *node) bool { return parameter.Parent.Parent.Is("record_declaration") }
