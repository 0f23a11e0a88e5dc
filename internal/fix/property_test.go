package fix_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

// host is a file around an annotation. The opener and closer may go with it, but only together.
// Leader starts the next line of its comment, if that can have one.
type host struct{ extension, before, opener, closer, after, leader string }

var hosts = []host{
	{"go", "package a\n\n", "// ", "", "\nfunc F() {}\n", "// "},
	{"go", "package a\n\n// F does.\n", "// ", "", "\nfunc F() {}\n", "// "},
	{"go", "package a\n\nvar x = 1 ", "// ", "", "\nvar y = 2\n", ""},
	{"go", "package a\n\nvar x = f(1, ", "/* ", " */", " 2)\n", ""},
	{"js", "/**\n * Does.\n", " * ", "", "\n */\nfunction f() {}\n", " * "},
	{"js", "f(); ", "// ", "", " // eslint-disable-line\n", ""},
	{"js", "/** ", "", "", " @type {number} */\nlet x\n", ""},
	{"jsx", "const a = <p>{", "/* ", " */", "}text</p>\n", ""},
	{"py", "def f():\n    \"\"\"", "", "", "\"\"\"\n", ""},
	{"py", "def f():\n    '", "", "", "'\n", ""},
	{"py", "import os  ", "# ", "", "  # type: ignore\n", ""},
	{"php", "<?php f(); ", "// ", "", " ?> <b>kept</b>\n", ""},
	{"cs", "/// <summary>", "", "", "</summary>\nclass A {}\n", ""},
	{"cs", "/// <summary>\n", "/// ", "", "\n/// </summary>\nclass A {}\n", "/// "},
	{"lua", "x = --[==[ ", "", "", " ]==] 1\n", ""},
	{"rs", "", "/// ", "", "\nfn f() {}\n", "/// "},
	{"sh", "", "# ", "", "\nmake\n", "# "},
	{"sql", "", "-- ", "", "\nSELECT 1;\n", "-- "},
	{"yml", "key: value ", "# ", "", "\nnext: 1\n", ""},
	{"css", "a { ", "/* ", " */", " color: red }\n", ""},
	{"html", "<p>", "<!-- ", " -->", "kept</p>\n", ""},
	{"twig", "", "{# ", " #}", "{{ kept }}\n", ""},
	{"ejs", "", "<%# ", " %>", "<%= kept %>\n", ""},
	{"elm", "x = ", "{- ", " -}", " 1\n", ""},
	{"ml", "let x = (* ", "", "", " *) 1\n", ""},
	{"hbs", "{{! ", "", "", " }} kept\n", ""},
	{"json", `{"note": "`, "", "", `", "kept": 1}`, ""},
	{"ipynb", `{"cells": [{"cell_type": "code", "source": ["# `, "", "", `\n", "kept = 1"]}]}`, ""},
	{"md", "", "", "", "\n# Kept\n", ""},
	{"md", "", "", "", "\n1. kept\n", ""},
	{"md", "", "", "", "\n```\nkept\n```\n", ""},
	{"md", "a|b\n-|-\n", "", "", "|kept\n", ""},
	{"md", "Text ", "<!-- ", " -->", " kept.\n", ""},
	{"md", "```ocaml\n(* ", "", "", " *) kept\n```\n", ""},
}

// Each of these is broken, or cites a retired document. "¶" is the tag.
var heads = []string{
	"¶ LLP 99", "¶ LLP 0001#rotaton", "¶ llp-2#rotation [implements]", "¶ docs/manaul.md", "¶ docs/manual.md#usgae", "¶ LLP 1#rotat",
	"¶(LLP 99)", "¶(LLP 1#rotaton)", "¶ [LLP 1](llp/0001-tokens.md#rotaton)", "¶ [LLP 2](llp/0002-old.md)", "¶ [the manual](docs/manaul.md)",
	"¶ [LLP 1#rotaton](llp/0001-tokens.md#rotaton)", "¶ “docs/manaul.md”", "¶ <docs/manaul.md>", "¶ `docs/manual.md`#usgae", "¶ [implements] LLP 1#rotaton",
	"¶ docs/manual.md#L900", "¶ docs/manual.md:900", "¶ LLP 1 §Rotaton", "¶ docs/manual.md §9.9", "¶ docs/manual.md #usgae", "¶ LLP 0001-tokens#rotaton",
	"¶ LLP 0002-old#rotation",
}

var glosses = []string{"", ": why", " — why (and how)", ": naïve caches need the", ": a gloss that is quite long enough to have been wrapped by someone"}

var directives = []string{
	"+goose Up", "Output: 1", "Unordered output:", "Deprecated: use G.", "+build linux", "name: Get :one", "shellcheck disable=SC2086", "language=SQL",
	"istanbul ignore next", "eslint-disable-next-line", "clang-format off", "TODO mend", "<remarks>", "- an item", "@param x", "ReSharper disable All", "fallthrough",
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func reviews(t *testing.T, files testkit.Files) (*fix.Fixer, *check.Checker, string) {
	t.Helper()
	files["llp/0001-tokens.md"] = "# Tokens\n\n## Rotation\n"
	files["llp/0002-old.md"] = "# Old\n\n**Status:** Superseded by LLP 0001\n\n## Rotation\n"
	files["docs/manual.md"] = "# Manual\n\n## Usage\n"
	dir := testkit.Folder(t, files)
	workspace, names, err := project.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { workspace.Close() })
	backends := []attach.Backend{goast.Backend, treesitter.Backend}
	checker := check.New(workspace, check.Options{Backends: backends, Floor: rule.Warning})
	result, err := checker.Scan(names)
	if err != nil {
		t.Fatal(err)
	}
	return fix.New(workspace, result, backends), checker, dir
}

func TestEveryChoiceKeepsWhatIsNotTheAnnotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files, around := testkit.Files{}, map[string]host{}
	for i := range 2000 {
		h := pick(random, hosts)
		if h.leader != "" && random.IntN(3) > 0 {
			h.after = "\n" + h.leader + pick(random, directives) + h.after
		}
		name := fmt.Sprintf("f%d.%s", i, h.extension)
		written := strings.Replace(pick(random, heads), "¶", annotation.Tag, 1) + pick(random, glosses)
		text := h.before + h.opener + written + h.closer + h.after
		files[name], around[name] = strings.ReplaceAll(text, "\n", pick(random, []string{"\n", "\r\n"})), h
	}
	fixer, checker, _ := reviews(t, files)
	offered := map[string]int{}
	for review := range fixer.Reviews {
		h := around[review.File.Path]
		for question := range review.Questions {
			for _, choice := range question.Choices {
				verb, _, _ := strings.Cut(choice.Title, " ")
				offered[verb]++
				edited, err := review.File.Edited(choice.Edits)
				if err != nil {
					t.Fatal(err)
				}
				middle, keepsBefore := strings.CutPrefix(squeezed(string(edited.Text)), squeezed(h.before))
				middle, keepsAfter := strings.CutSuffix(middle, squeezed(h.after))
				isWhole := middle == "" || strings.HasPrefix(middle, squeezed(h.opener)) && strings.HasSuffix(middle, squeezed(h.closer))
				result, _ := checker.File(edited.File)
				isMended := result != nil && result.Total() == 1 && len(result.Findings) == 0
				isRemoved := !strings.Contains(middle, annotation.Tag)
				if !keepsBefore || !keepsAfter || !isWhole || isRemoved != (verb == "Remove") || verb == "Cite" && !isMended {
					t.Errorf("%s: %s\nmakes %q\n into %q", edited.Path, choice.Title, review.File.Text, edited.Text)
				}
			}
		}
	}
	if len(fixer.Failures) > 0 || min(offered["Cite"], offered["Remove"], offered["Mark"]) < 200 {
		t.Errorf("offered %v, with failures %v", offered, fixer.Failures)
	}
}

// The file is not checked again between these choices, so each must be placed after those before it.
func TestChoicesFollowOneAnother(t *testing.T) {
	const before = "package a\n\n/* ¶ LLP 98\n   ¶ LLP 99 */\nvar x = 1 // ¶ LLP 97: one ¶ LLP 1#rotaton\n\n// ¶ LLP 1\n// ¶ LLP 2#rotaton\n\nfunc F() {}\n"
	const after = "package a\n\nvar x = 1 // ¶ LLP 1#rotation\n\n// ¶ LLP 1\n// ¶ LLP 1#rotation\nfunc F() {}\n"
	fixer, _, dir := reviews(t, testkit.Files{"a.go": strings.ReplaceAll(before, "¶", annotation.Tag)})
	var got string
	for review := range fixer.Reviews {
		for question := range review.Questions {
			edited, err := review.File.Save(dir, question.Choices[0].Edits)
			if err != nil {
				t.Fatal(err)
			}
			review.Accept(question.Choices[0], edited)
			got = strings.ReplaceAll(string(edited.Text), annotation.Tag, "¶")
		}
	}
	if got != after {
		t.Errorf("got %q", got)
	}
}
