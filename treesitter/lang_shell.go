//go:build cgo

package treesitter

import (
	"github.com/smacker/go-tree-sitter/bash"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func shellGrammar() *grammar {
	branches := []string{"else", "elif"}
	isAssignment := func(n *node) bool { return !n.Parent.Is("command") }
	return &grammar{
		Name: "shell", LineComments: []string{"#"}, Closers: append([]string{"fi", "done", "esac", ";;"}, branches...),
		parser:   syntax.Grammar{Load: bash.GetLanguage, Masks: []mask.Mask{mask.Shell}},
		comments: types("comment"),
		literals: types("string", "raw_string", "ansi_c_string", "heredoc_body"),
		declarations: map[string]declarer{
			"function_definition": named(attach.Function, "name"),
			"variable_assignment": named(attach.Variable, "variable_name").when(isAssignment),
			"variable_name":       itself(attach.Variable).when(func(n *node) bool { return n.Parent.Is("declaration_command") }),
		},
		wrappers: types("declaration_command", "variable_assignments"),
		headers:  func(n *node) bool { return n.Says(")") },
		branches: branches,
		imports:  calls("command", "name", "source", ".", "set"),
	}
}
