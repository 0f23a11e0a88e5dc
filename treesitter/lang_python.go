//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/python"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func pythonGrammar() *grammar {
	assignsName := holds("left", "identifier", "pattern_list", "tuple_pattern")
	isDocstringStatement := func(n *node) bool {
		return n.Is("expression_statement") && isDocstring(n.Child(0)) && n.Parent.Find("*") == n
	}
	return &grammar{
		Name: "Python", LineComments: []string{"#"}, Indented: true,
		parser:     syntax.Grammar{Load: python.GetLanguage},
		comments:   types("comment"),
		innerDocs:  isDocstring,
		documented: assignmentAbove,
		literals:   types("string"),
		declarations: map[string]declarer{
			"function_definition":  named(attach.Function, "name"),
			"class_definition":     named(attach.Type, "name"),
			"type_alias_statement": named(attach.Type, "left|*"),
			"assignment": named(attach.Variable, "left").when(assignsName).
				when(func(n *node) bool { return n.Parent.Is("expression_statement") }),
		},
		nameParts: map[string][]string{
			"pattern_list": {"*"}, "tuple_pattern": {"*"}, "list_splat_pattern": {"*"}, "type": {"*"}, "generic_type": {"*"},
		},
		wrappers: types("decorated_definition", "expression_statement"),
		leads:    types("decorator"),
		lists:    types("block"),
		closures: types("lambda"),
		imports:  types("import_statement", "import_from_statement", "future_import_statement"),
		notCode:  isDocstringStatement,
	}
}

// isDocstring accepts a plain string that is a whole statement. It has no effect, so it can only be there to be read.
func isDocstring(n *node) bool {
	return n.Is("string") && n.Parent.Is("expression_statement") && len(n.Parent.Children()) == 1 && n.Find("interpolation") == nil
}

// assignmentAbove returns the assignment that an attribute docstring describes, or nil.
func assignmentAbove(docstring *node) *node {
	above := docstring.Parent.Previous()
	for above.Is("comment") {
		above = above.Previous()
	}
	if above.Is("type_alias_statement") {
		return above
	}
	if !above.Is("expression_statement") {
		return nil
	}
	return above.Find("assignment")
}
