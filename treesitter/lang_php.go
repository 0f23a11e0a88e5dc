//go:build cgo

package treesitter

import (
	"bytes"

	"github.com/smacker/go-tree-sitter/php"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func phpGrammar() *grammar {
	language := slashComments("PHP", false)
	language.LineComments = append(language.LineComments, "#")
	language.Closers = []string{"endif", "endfor", "endforeach", "endwhile", "endswitch"}
	isStatement := func(n *node) bool { return n.Parent.Is("expression_statement") }
	isPackageClause := func(n *node) bool { return n.Is("namespace_definition") && n.Find("body") == nil }
	isRequire := func(n *node) bool {
		return n.Is("expression_statement") &&
			n.Find("*").Is("require_expression", "require_once_expression", "include_expression", "include_once_expression")
	}
	return &grammar{
		Language: language,
		parser:   syntax.Grammar{Load: php.GetLanguage, Masks: []mask.Mask{mask.PHPHooks(&language)}},
		// Code is code only after "<?php".
		indivisible: true,
		comments:    types("comment"),
		literals:    types("string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression"),
		declarations: map[string]declarer{
			"namespace_definition":         named(attach.Module, "name").when(holds("body")),
			"class_declaration":            named(attach.Type, "name"),
			"interface_declaration":        named(attach.Type, "name"),
			"trait_declaration":            named(attach.Type, "name"),
			"enum_declaration":             named(attach.Type, "name"),
			"enum_case":                    named(attach.Variant, "name"),
			"function_definition":          named(attach.Function, "name"),
			"method_declaration":           named(attach.Method, "name"),
			"const_element":                named(attach.Constant, "name"),
			"property_element":             named(attach.Property, "variable_name"),
			"property_promotion_parameter": named(attach.Property, "name"),
			"static_variable_declaration":  named(attach.Variable, "name"),
			"assignment_expression":        named(attach.Variable, "left").when(holds("left", "variable_name")).when(isStatement),
			"function_call_expression": named(attach.Constant, "arguments/*/string|encapsed_string").when(calls("function_call_expression", "function", "define")).
				or(named(attach.Test, "arguments/*/string|encapsed_string").when(calls("function_call_expression", "function", testWords...))),
		},
		nameParts: map[string][]string{"namespace_name": nil},
		sigil:     "$",
		wrappers:  types("const_declaration", "property_declaration", "function_static_declaration", "expression_statement"),
		leads:     types("attribute_list"),
		closures:  types("anonymous_function_creation_expression", "arrow_function"),
		imports:   anyOf(types("namespace_use_declaration", "declare_statement"), isPackageClause, isRequire),
		notCode:   anyOf(types("php_tag"), isShebangText),
	}
}

// isShebangText accepts a shebang, which to the grammar is the page before "<?php".
func isShebangText(n *node) bool {
	return n.Is("text") && bytes.HasPrefix(n.Text(), []byte("#!")) && !bytes.ContainsRune(n.Text(), '\n')
}
