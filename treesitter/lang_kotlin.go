//go:build cgo

package treesitter

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func kotlinGrammar() *grammar {
	isLocal := func(n *node) bool { return n.Parent.Is("statements") }
	const variable = "variable_declaration|multi_variable_declaration"
	return &grammar{
		Language: slashComments("Kotlin", true),
		parser:   syntax.Grammar{Load: kotlin.GetLanguage, Mask: maskKotlinAnnotations},
		comments: types("line_comment", "multiline_comment"),
		literals: types("string_literal"),
		declarations: map[string]declarer{
			"class_declaration":     named(attach.Type, "type_identifier"),
			"object_declaration":    named(attach.Type, "type_identifier"),
			"type_alias":            named(attach.Type, "type_identifier"),
			"companion_object":      named(attach.Type, "type_identifier|companion"),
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

// annotationArguments finds the arguments of an annotation that starts a line, if they hold no comment or raw string.
var annotationArguments = sync.OnceValue(func() *regexp.Regexp {
	const plain = `[^()"'/]|"(?:[^"\\\n]|\\.)*"`
	return regexp.MustCompile(`(?m)^[ \t]*@[\w.:]+(\((?:` + plain + `|\((?:` + plain + `)*\))*\))`)
})

// maskKotlinAnnotations joins an annotation's arguments to its name. The grammar takes them
// for an expression in parentheses, and then the declaration below for part of that.
func maskKotlinAnnotations(text []byte) {
	for _, match := range annotationArguments().FindAllSubmatchIndex(text, -1) {
		arguments := text[match[2]:match[3]]
		if !bytes.Contains(arguments, []byte(`"""`)) && !bytes.Contains(arguments, []byte("*/")) && !bytes.Contains(arguments, []byte("/*")) {
			fill(arguments, '_')
		}
	}
}
