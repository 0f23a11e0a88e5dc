//go:build cgo

package treesitter

import (
	"bytes"

	"github.com/smacker/go-tree-sitter/lua"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func luaGrammar() *grammar {
	branches := []string{"else", "elseif"}
	holdsFunction := holds("value", "function")
	isRequire := calls("function_call", "prefix", "require")
	return &grammar{
		Name: "Lua", LineComments: []string{"--"}, BlockComments: []comment.Pair{{Open: "--[[", Close: "]]"}},
		Unscreened: []string{"--[="}, Closers: append([]string{"end", "until"}, branches...),
		parser: syntax.Grammar{Load: lua.GetLanguage, Reset: `x = "x"`, Masks: []mask.Mask{
			mask.LuaDashes,
			mask.Rewrite("global", `(global) +\w`, "local"),
		}},
		comments: types("comment"),
		literals: types("string", "string_argument"),
		declarations: map[string]declarer{
			"function_statement":   named(attach.Function, "name"),
			"variable_declaration": named(attach.Function, "name").when(holdsFunction).or(named(attach.Variable, "name")).when(assignsLuaName),
			"field":                named(attach.Function, "name|key").when(holdsFunction).or(named(attach.Field, "name|key")),
			"function_call":        named(attach.Test, "args/string").when(calls("function_call", "prefix", testWords...)),
		},
		nameParts:    map[string][]string{"function_name": nil, "variable_declarator": nil},
		omittedParts: []string{".", ":"},
		lists:        types("function_body", "fieldlist"),
		closures:     types("function"),
		headers:      types("function_body_paren"),
		branches:     branches,
		imports:      anyOf(isRequire, func(n *node) bool { return n.Is("variable_declaration") && isRequire(n.Find("value")) }),
		notCode:      types("shebang"),
	}
}

// assignsLuaName leaves out an assignment to an index, as in "rows[i] = row".
func assignsLuaName(n *node) bool {
	name := n.Find("name")
	return name != nil && !bytes.ContainsAny(name.Text(), "[(")
}
