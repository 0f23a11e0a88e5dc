//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/python"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func pythonGrammar() *grammar {
	assignsName := holds("left", "identifier", "pattern_list", "tuple_pattern")
	isDocstringStatement := func(n *node) bool { return n.Is("expression_statement") && isDocstring(n.Child(0)) }
	return &grammar{
		Name: "Python", LineComments: []string{"#"}, Indented: true,
		parser:    syntax.Grammar{Load: python.GetLanguage},
		comments:  types("comment"),
		innerDocs: isDocstring,
		literals:  types("string"),
		declarations: map[string]declarer{
			"function_definition":  named(attach.Function, "name"),
			"class_definition":     named(attach.Type, "name"),
			"type_alias_statement": named(attach.Type, "type"),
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

// isDocstring accepts a plain string that is the first statement of a module, class or function.
func isDocstring(n *node) bool {
	if !n.Is("string") || !n.Parent.Is("expression_statement") || len(n.Parent.Children()) > 1 || n.Find("interpolation") != nil {
		return false
	}
	suite := n.Parent.Parent
	return (suite.Is("module") || suite.Parent.Is("function_definition", "class_definition")) && suite.Find("*") == n.Parent
}
