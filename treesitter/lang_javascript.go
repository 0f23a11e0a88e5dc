//go:build cgo

package treesitter

import (
	"bytes"
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func javaScriptGrammar() *grammar {
	return ecmaScript("JavaScript", syntax.Grammar{Load: javascript.GetLanguage}, piece.JavaScript)
}
func typeScriptGrammar() *grammar {
	return ecmaScript("TypeScript", syntax.Grammar{Load: typescript.GetLanguage}, piece.TypeScript)
}
func tsxGrammar() *grammar {
	return ecmaScript("TSX", syntax.Grammar{Load: tsx.GetLanguage}, piece.JavaScript)
}

// ecmaScript serves three grammars, since TypeScript's extend JavaScript's.
func ecmaScript(name string, parser syntax.Grammar, dialect *piece.Dialect) *grammar {
	language := slashComments(name, false)
	language.JSDoc = true
	language.PlainImport = plainJavaScriptImport
	parser.Masks = []mask.Mask{
		mask.Rewrite("using ", `(?:export +)?((?:await +)?using) +[\w$]+ *[=:]`, "const"),
		mask.Rewrite("accessor ", `(?:\S+ +)*?(accessor) +[#\w$]+ *[=;:\n]`, ""),
	}
	functions := []string{"arrow_function", "function_expression", "generator_function"}
	holdsFunction := holds("value|right", functions...)
	// slot names what a value is stored in, as a function or a type if the value is one.
	slot := func(path string) declarer {
		return named(attach.Function, path).when(holdsFunction).or(named(attach.Type, path).when(holds("value|right", "class")))
	}
	isConst := func(n *node) bool { return n.Parent.Child(0).Type == "const" }
	isStored := func(n *node) bool {
		return n.Field == "value" && !n.Parent.Is("export_statement") || n.Field == "right"
	}
	standsAlone := func(n *node) bool { return !isStored(n) }
	assignsName := holds("left", "identifier", "member_expression")
	return &grammar{
		Language: language,
		parser:   parser,
		dialect:  dialect,
		comments: types("comment"),
		literals: types("string", "template_string", "template_literal_type", "regex", "jsx_text"),
		declarations: map[string]declarer{
			"function_declaration":           named(attach.Function, "name"),
			"generator_function_declaration": named(attach.Function, "name"),
			"function_signature":             named(attach.Function, "name"),
			"function_expression":            named(attach.Function, "name").when(standsAlone).or(defaultExport(attach.Function)),
			"generator_function":             named(attach.Function, "name").when(standsAlone).or(defaultExport(attach.Function)),
			"arrow_function":                 defaultExport(attach.Function),
			"class":                          named(attach.Type, "name").when(standsAlone).or(defaultExport(attach.Type)),
			"object":                         defaultExport(attach.Constant),
			"class_declaration":              named(attach.Type, "name"),
			"abstract_class_declaration":     named(attach.Type, "name"),
			"interface_declaration":          named(attach.Type, "name"),
			"type_alias_declaration":         named(attach.Type, "name"),
			"enum_declaration":               named(attach.Type, "name"),
			"enum_assignment":                named(attach.Variant, "name"),
			"enum_body.name":                 itself(attach.Variant),
			"module":                         named(attach.Module, "name"),
			"internal_module":                named(attach.Module, "name"),
			"method_definition":              named(attach.Method, "name"),
			"method_signature":               named(attach.Method, "name"),
			"abstract_method_signature":      named(attach.Method, "name"),
			"field_definition":               slot("property").or(named(attach.Field, "property")),
			"public_field_definition":        slot("name").or(named(attach.Field, "name")),
			"property_signature":             named(attach.Property, "name"),
			"pair":                           slot("key").or(named(attach.Property, "key")),
			"shorthand_property_identifier":  itself(attach.Property),
			"variable_declarator":            slot("name").or(named(attach.Constant, "name").when(isConst)).or(named(attach.Variable, "name")),
			"assignment_expression":          slot("left").when(assignsName),
			"call_expression":                named(attach.Test, "arguments/*").when(isJavaScriptTest),
		},
		nameParts: map[string][]string{
			"member_expression": {"object", "property"},
			"object_pattern":    {"*"}, "array_pattern": {"*"}, "rest_pattern": {"*"},
			"pair_pattern": {"value"}, "assignment_pattern": {"left"}, "object_assignment_pattern": {"left"},
		},
		omittedParts: []string{"this", "prototype"},
		wrappers: types("export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration",
			"expression_statement", "await_expression"),
		leads:    types("decorator"),
		closures: types(append(functions, "class_static_block")...),
		imports:  isJavaScriptImport,
		notCode:  types("hash_bang_line"),
	}
}

// defaultExport names a value "default" when it is exported as that.
func defaultExport(kind attach.ConstructKind) declarer {
	return func(n *node) declaration {
		if !n.Parent.Is("export_statement") {
			return declaration{}
		}
		return declaration{kind: kind, name: n.Parent.Find("default")}
	}
}

// isJavaScriptTest accepts test("…"), it.skip("…"), describe.each(rows)("…") and t.test("…", run).
func isJavaScriptTest(call *node) bool {
	callee := call.Find("function")
	if callee == nil || !attach.StartsWithWord(callee.Text(), testWords) && !bytes.HasSuffix(callee.Text(), []byte(".test")) {
		return false
	}
	title := call.Find("arguments/*")
	if !title.Is("string", "template_string") || !title.Parent.Is("arguments") {
		return false
	}
	if !title.Next().Says(",") {
		return callee.Says("test.todo", "it.todo")
	}
	if callee.Find("property").Says("test") {
		return true
	}
	// These take a title, where context.set("key", value) does not.
	for callee.Is("call_expression") || callee.Find("property").Says("skip", "only", "todo", "each", "for", "concurrent",
		"serial", "sequential", "failing", "fails", "if", "skipIf", "runIf", "todoIf", "describe") {
		callee = callee.Find("object|function")
	}
	return callee.Says(testWords...)
}

// plainJavaScriptImport knows an import that has only names, braces and stars before its module.
func plainJavaScriptImport(text []byte) int {
	rest, ok := bytes.CutPrefix(text, []byte("import "))
	if !ok {
		return 0
	}
	quote := slices.IndexFunc(rest, func(c byte) bool { return !attach.IsWordByte(c) && strings.IndexByte(" \t\r\n{},*$", c) < 0 })
	if quote < 0 || rest[quote] != '"' && rest[quote] != '\'' {
		return 0
	}
	if clause := rest[:quote]; len(clause) > 0 && (!bytes.HasSuffix(clause, []byte(" from ")) || bytes.Count(clause, []byte("{")) != bytes.Count(clause, []byte("}"))) {
		return 0
	}
	line, _, _ := bytes.Cut(rest[quote+1:], []byte("\n"))
	line = bytes.TrimRight(line, " \t\r")
	module := bytes.TrimSuffix(line, []byte(";"))
	if len(module) == 0 || bytes.IndexByte(module, rest[quote]) != len(module)-1 || bytes.IndexByte(module, '\\') >= 0 {
		return 0
	}
	return len("import ") + quote + 1 + len(line)
}

// isJavaScriptImport also accepts re-exports, require() and directives such as 'use strict'.
func isJavaScriptImport(n *node) bool {
	switch n.Type {
	case "import_statement", "import_alias":
		return true
	case "export_statement":
		return n.Find("source") != nil
	case "expression_statement":
		return n.Find("*").Is("string") || isRequire(n.Find("*"))
	case "lexical_declaration", "variable_declaration":
		return isRequire(n.Find("variable_declarator/value"))
	}
	return false
}

func isRequire(value *node) bool {
	for value.Is("member_expression", "await_expression") {
		value = value.Find("*")
	}
	return value.Is("call_expression") && value.Find("function").Says("require", "import")
}
