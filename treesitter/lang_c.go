//go:build cgo

package treesitter

import (
	"bytes"
	"strings"

	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func cGrammar() *grammar {
	return cFamily("C", syntax.Grammar{Load: c.GetLanguage, Masks: []mask.Mask{mask.C}})
}

func cppGrammar() *grammar {
	return cFamily("C++", syntax.Grammar{Load: cpp.GetLanguage, Masks: []mask.Mask{
		mask.Rewrite("module", `((?:export +)?module +[\w.:]+) *;`, "using _"),
		mask.Rewrite("import", `((?:export +)?import +[\w.:]+) *;`, "using _"),
		mask.Rewrite("export", `(export)\s`, ""),
		// A pointer to a member is parsed as any other pointer.
		mask.Rewrite("::*", `[^"'/\n]*?((?:::)?(?:\w+(?:<[\w:, ]*>)?::)+)\*`, ""),
		mask.C,
	}})
}

// cFamily serves two grammars, since that of C++ extends that of C.
func cFamily(name string, parser syntax.Grammar) *grammar {
	language := slashComments(name, false)
	language.Splices = true
	language.Closers = []string{"#endif"}
	return &grammar{
		Language: language,
		parser:   parser,
		dialect:  piece.C,
		comments: types("comment"),
		literals: types("string_literal", "raw_string_literal"),
		rawLines: types("preproc_arg"),
		declarations: map[string]declarer{
			"function_definition":          cFunction,
			"declaration.declarator":       cDeclarator,
			"field_declaration.declarator": cDeclarator,
			"type_definition.declarator":   cDeclarator,
			"struct_specifier":             cType,
			"union_specifier":              cType,
			"enum_specifier":               cType,
			"class_specifier":              cType,
			"enumerator":                   named(attach.Variant, "name"),
			"alias_declaration":            named(attach.Type, "name"),
			"concept_definition":           named(attach.Type, "name"),
			"namespace_definition":         named(attach.Module, "name"),
			"namespace_alias_definition":   named(attach.Module, "name"),
			"preproc_def":                  named(attach.Macro, "name").when(func(n *node) bool { return !isGuardLine(n) }),
			"preproc_function_def":         named(attach.Macro, "name"),
		},
		nameParts: map[string][]string{
			"qualified_identifier": {"scope", "name"}, "nested_namespace_specifier": nil, "parameter_list": nil,
			"template_type": {"name"}, "template_function": {"name"}, "template_method": {"name"},
		},
		signatures: types("operator_cast"),
		wrappers: anyOf(
			types("declaration", "field_declaration", "type_definition", "template_declaration", "friend_declaration"),
			func(n *node) bool { return n.Is("linkage_specification") && n.Find("declaration_list") == nil },
			func(n *node) bool { return isConstantGroup(n) || isConstantGroup(n.Parent) },
		),
		leads:        types("attribute_declaration", "attribute_specifier"),
		closures:     types("compound_statement"),
		imports:      types("preproc_include", "preproc_call", "using_declaration"),
		conditionals: types("preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif", "preproc_elifdef"),
		notCode:      anyOf(isGuardLine, calls("preproc_call", "argument", "once")),
		guard:        isIncludeGuard,
	}
}

// cName returns the name in a declarator, and whether it is that of a function.
func cName(declarator *node) (name *node, function bool) {
	for declarator != nil && strings.HasSuffix(declarator.Type, "_declarator") {
		if !declarator.Is("parenthesized_declarator", "attributed_declarator") {
			function = declarator.Is("function_declarator")
		}
		if declarator.Is("init_declarator") && declarator.Find("declarator") == nil {
			return nil, false // the parser took the name for a type, and what is left is the value
		}
		declarator = declarator.Find("declarator|*")
	}
	return declarator, function || declarator.Is("operator_cast")
}

func cDeclarator(declarator *node) declaration {
	name, function := cName(declarator)
	// In a body, "Lock guard(mutex);" makes a variable far more often than it declares a function.
	switch statement := declarator.Parent; {
	case statement.Is("type_definition"):
		return declaration{kind: attach.Type, name: name}
	case function && !statement.Parent.Is("compound_statement"):
		return declaration{kind: attach.Function, name: name}
	case statement.Find("type_qualifier").Says("constexpr"):
		return declaration{kind: attach.Constant, name: name}
	}
	return declaration{kind: attach.Variable, name: name}
}

func cFunction(definition *node) declaration {
	name, _ := cName(definition.Find("declarator"))
	if name.Says("TEST", "TEST_F", "TEST_P", "TYPED_TEST") {
		return declaration{kind: attach.Test, name: name.Parent.Find("parameters")}
	}
	return declaration{kind: attach.Function, name: name}
}

// cType declares a struct or its kin where it has a body or stands alone, and not where it is only used.
func cType(specifier *node) declaration {
	name := specifier.Find("name")
	switch {
	case specifier.Find("body") == nil && !specifier.Next().Says(";"):
		return declaration{}
	case name == nil && specifier.Parent.Is("type_definition"):
		name, _ = cName(specifier.Parent.Find("declarator"))
	}
	return declaration{kind: attach.Type, name: name}
}

// isConstantGroup accepts "enum { … };", which declares no type.
func isConstantGroup(n *node) bool {
	return n.Is("enum_specifier") && n.Find("name") == nil && n.Next().Says(";")
}

// guardDefine returns the "#define NAME" that follows a file's "#ifndef NAME", or nil.
func guardDefine(n *node) *node {
	if !n.Is("preproc_ifdef") || !isRoot(n.Parent) || !n.Child(0).Says("#ifndef") || n.Child(1) == nil {
		return nil
	}
	define := n.Child(2)
	for define.Is("comment") {
		define = define.Next()
	}
	if !define.Is("preproc_def") || !define.Find("name").Says(string(n.Child(1).Text())) {
		return nil
	}
	// With a value, the macro is more often a default than a guard.
	if define.Find("value") != nil && !bytes.Contains(n.Child(1).Text(), []byte("_H")) {
		return nil
	}
	return define
}

func isIncludeGuard(n *node) bool { return guardDefine(n) != nil }

func isGuardLine(n *node) bool {
	define := guardDefine(n.Parent)
	return define != nil && n.Start <= define.Start
}
