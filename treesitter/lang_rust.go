//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/rust"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func rustGrammar() *grammar {
	return &grammar{
		Language: slashComments("Rust", true),
		parser: syntax.Grammar{Load: rust.GetLanguage, Masks: []mask.Mask{
			mask.Rewrite("unsafe extern", `(unsafe) extern(?: "[\w-]+")? *\{`, ""),
		}},
		dialect:   piece.Rust,
		comments:  types("line_comment", "block_comment"),
		innerDocs: holds("inner_doc_comment_marker"),
		literals:  types("string_literal", "raw_string_literal"),
		declarations: map[string]declarer{
			"function_item":           named(attach.Function, "name"),
			"function_signature_item": named(attach.Function, "name"),
			"struct_item":             named(attach.Type, "name"),
			"union_item":              named(attach.Type, "name"),
			"enum_item":               named(attach.Type, "name"),
			"trait_item":              named(attach.Type, "name"),
			"type_item":               named(attach.Type, "name"),
			"associated_type":         named(attach.Type, "name"),
			"impl_item":               named(attach.Type, "type"),
			"field_declaration":       named(attach.Field, "name"),
			"enum_variant":            named(attach.Variant, "name"),
			"const_item":              named(attach.Constant, "name"),
			"static_item":             named(attach.Variable, "name"),
			"let_declaration":         rustBinding,
			"macro_definition":        named(attach.Macro, "name"),
			"mod_item":                named(attach.Module, "name"),
		},
		nameParts: map[string][]string{
			"generic_type": {"type"}, "reference_type": {"type"}, "pointer_type": {"type"},
			"scoped_type_identifier": {"name"}, "dynamic_type": {"trait"},
		},
		leads:    types("attribute_item", "visibility_modifier"),
		closures: types("closure_expression", "block"),
		imports:  isRustImport,
		notCode:  types("shebang"),
	}
}

// isRustImport also accepts an inner attribute, and an attribute on an import.
func isRustImport(n *node) bool {
	for steps := 0; steps < maxLeads && n.Is("attribute_item"); steps++ {
		n = n.Next()
	}
	return n.Is("use_declaration", "extern_crate_declaration", "inner_attribute_item")
}

// rustBinding names a "let" after the first variable of its pattern.
func rustBinding(let *node) declaration {
	return declaration{kind: attach.Variable, name: firstRustVariable(let.Find("pattern"))}
}

func firstRustVariable(pattern *node) *node {
	if pattern == nil || pattern.Is("identifier", "shorthand_field_identifier") {
		return pattern
	}
	for part := pattern.Child(0); part != nil; part = part.Next() {
		if part.Field == "type" || part.Is("scoped_identifier") {
			continue
		}
		if variable := firstRustVariable(part); variable != nil {
			return variable
		}
	}
	return nil
}
