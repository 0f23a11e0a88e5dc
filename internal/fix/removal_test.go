package fix

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter"
)

// removalCase is a file before and after its first annotation is removed. "¶" stands for a citation.
type removalCase struct{ name, before, after string }

// Each of these holds with a grammar for its language, and with none.
var removals = []removalCase{
	{"a.go", "package a\n\n// ¶: why\nfunc F() {}\n", "package a\n\nfunc F() {}\n"},
	{"a.go", "package a\n\n// F does.\n//\n// ¶: why\n// and more\nfunc F() {}\n", "package a\n\n// F does.\nfunc F() {}\n"},
	{"a.go", "package a\n\n// One.\n//\n// ¶\n//\n// Two.\nfunc F() {}\n", "package a\n\n// One.\n//\n// Two.\nfunc F() {}\n"},
	{"a.go", "package a\n\n// ¶: why\n//go:noinline\n// more\nfunc F() {}\n", "package a\n\n//go:noinline\n// more\nfunc F() {}\n"},
	{"a.go", "package a\n\nvar x = 1 // ¶: why\n", "package a\n\nvar x = 1\n"},
	{"a.go", "package a\n\nvar/* ¶ */x = 1\n", "package a\n\nvar x = 1\n"},
	{"a.go", "package a\n\nvar x = f(1, /* ¶ */ 2)\n", "package a\n\nvar x = f(1, 2)\n"},
	{"a.go", "package a\n\n// ¶: one ¶: two\nvar x int\n", "package a\n\n// ¶: two\nvar x int\n"},
	{"a.go", "package a\n\n// Retries (¶: why).\nvar x int\n", "package a\n\n// Retries.\nvar x int\n"},
	{"a.go", "package a\n\n// As ¶ says, retry\n// twice.\nvar x int\n", "package a\n\n// As says, retry\n// twice.\nvar x int\n"},
	{"a.js", "/**\n * ¶: why\n * and more\n */\nf()\n", "f()\n"},
	{"a.js", "/**\n * Does.\n * ¶: why\n * @param x\n */\n", "/**\n * Does.\n * @param x\n */\n"},
	{"a.js", "/* Does.\n * ¶: why */\n", "/* Does.\n */\n"},
	{"a.js", "/** ¶\n * @param x */\n", "/**\n * @param x */\n"},
	{"a.js", "// ¶: why\n// eslint-disable-next-line\nf()\n", "// eslint-disable-next-line\nf()\n"},
	{"a.js", "// ¶: why\n// TODO: mend\nf()\n", "// TODO: mend\nf()\n"},
	{"a.py", "x = 1  # ¶: why  # noqa\n", "x = 1  # noqa\n"},
	{"a.js", "// ¶: as for the\n// `/v1/users` route\nf()\n", "f()\n"},
	{"a.j2", "{# ¶: why #}<b>{{ name }}</b>\n", "<b>{{ name }}</b>\n"},
	{"a.hs", "x = {- ¶ -} 42\n", "x = 42\n"},
	{"a.c", "x = a -/* ¶ */- b;\n", "x = a - - b;\n"},
	{"a.cs", "/// <summary>Does. ¶: why</summary>\n", "/// <summary>Does. </summary>\n"},
	{"a.sh", "make \\\n# ¶\nclean\n", "make \\\n\nclean\n"},
	{"a.sql", "-- ¶: one of the\n-- name: Get :one\n", "-- name: Get :one\n"},
	{"a.sql", "-- ¶: why\n-- plain words for an unknown tool\n", "-- plain words for an unknown tool\n"},
	{"a.md", "Text.\n<!-- ¶ -->\n---\n", "Text.\n\n---\n"},
	{"a.md", "a|b\n-|-\n¶: why|kept\n", "a|b\n-|-\n|kept\n"},
	{"a.unknown", "(* ¶: why *) x\n", "(* ¶: why *) x\n"},
	{"a.yml", "key: 'a # ¶: why' \n", "key: 'a # ¶: why' \n"},
	{"a.yml", "key: --flag # ¶\n", "key: --flag\n"},
	{"a.sql", "select 1;\n-- ¶", "select 1;\n"},
	{"a.md", "Text.\n<!-- ¶: why\n  and more -->\nText.\n", "Text.\nText.\n"},
	{"a.md", "- one\n- ¶: why\n- two\n", "- one\n- two\n"},
	{"a.md", "See `¶` for more.\n", "See for more.\n"},
	{"a.md", "Retries, per **¶** and our tests.\n", "Retries, per and our tests.\n"},

	// What stands beside it on its line.
	{"a.sh", "make \\\n  all # ¶\n", "make \\\n  all\n"},
	{"a.sh", "make \\\n# ¶ # noqa\n", "make \\\n# noqa\n"},
	{"a.sh", "echo \\ # ¶\nclean\n", "echo \\ \nclean\n"},
	{"a.c", "x = a \\ /* ¶ */ b;\n", "x = a \\ b;\n"},
	{"a.c", "f(a /* ¶ */);\n", "f(a);\n"},
	{"a.c", "f(/* ¶ */a);\n", "f(a);\n"},
	{"a.c", "x = a/* ¶ */ + b;\n", "x = a + b;\n"},
	{"a.c", "x = a /* ¶ */ ;\n", "x = a ;\n"},
	{"a.c", "/* Does: ¶ */\n", "/* Does: */\n"},
	{"a.js", "/*\n * ¶: why // kept\n */\n", "/*\n * // kept\n */\n"},
	{"a.js", "// Retries: ¶\nf()\n", "// Retries:\nf()\n"},
	{"a.c", "f(/*¶*/a);\n", "f(a);\n"},
	{"a.js", "// Retries (¶: why) (often).\n", "// Retries (often).\n"},
	{"a.js", "// Retries (twice, ¶).\n", "// Retries (twice,).\n"},
	{"a.js", "// (¶ says so\n", "// (\n"},
	{"a.js", "// Since version 2 ¶ holds.\n", "// Since version 2 holds.\n"},
	{"a.js", "// Retries, see ¶: why\n", "// Retries, see\n"},
	{"a.js", "// ¶: when a <b is true\nf()\n", "f()\n"},
	{"a.js", "// ¶: either a|b\nf()\n", "f()\n"},
	{"a.js", "/** ¶: a **bold** reason */\nf()\n", "f()\n"},
	{"a.js", "return /*\n ¶\n*/ x\n", "return /*\n*/ x\n"},
	{"a.js", "return /* ¶ */ x\n", "return x\n"},
	{"a.md", "Retries, per *¶: why* and our tests.\n", "Retries, per and our tests.\n"},
	{"a.md", "Retries, per “¶” and our tests.\n", "Retries, per “ ” and our tests.\n"},
	{"a.md", "Retries, per _¶_ and our tests.\n", "Retries, per and our tests.\n"},

	// Lines that it leaves empty.
	{"a.md", "+ one\n+ ¶\n", "+ one\n"},
	{"a.md", "Text.\n> ¶\n", "Text.\n"},
	{"a.md", "Text.\n// ¶\n", "Text.\n"},
	{"a.md", "See: ¶\n", "See:\n"},
	{"a.md", "Text.\n<!-- ¶ -->\n\nMore.\n", "Text.\n\nMore.\n"},
	{"a.md", "Text.\n\n<!-- ¶ -->\n---\n", "Text.\n\n---\n"},
	{"a.js", "/*\n - ¶\n */\n", "/*\n -\n */\n"},
	{"a.js", "//a\n// ¶\nf()\n", "//a\nf()\n"},
	{"a.js", "// One.\n//\n// ¶\n// TODO: two\nf()\n", "// One.\n//\n// TODO: two\nf()\n"},
	{"a.js", "////////\n// ¶\nf()\n", "////////\nf()\n"},

	// Lines below it, which go only if they carry on its gloss.
	{"a.js", "// ¶: first,\n// second\nf()\n", "f()\n"},
	{"a.js", "// ¶: it is so.\n// the rest stays\nf()\n", "// the rest stays\nf()\n"},
	{"a.js", "// ¶: why, and\n// TODO mend\nf()\n", "// TODO mend\nf()\n"},
	{"a.js", "// ¶: why, and\n// how // kept\nf()\n", "// kept\nf()\n"},
	{"a.js", "// ¶: why, and\n// prettier-ignore\nf()\n", "// prettier-ignore\nf()\n"},
	{"a.js", "// ¶: why, and\n// * an item\nf()\n", "// * an item\nf()\n"},
	{"a.go", "package a\n\n// ¶: why, and\n// +optional\nvar x int\n", "package a\n\n// +optional\nvar x int\n"},

	// What only looks like a comment's edge.
	{"a.c", "/* One. */ f(\"¶\"); /* Two. */\n", "/* One. */ f(\"¶\"); /* Two. */\n"},
	{"a.c", "f(\"/*\", \"¶\"); /* Two. */\n", "f(\"/*\", \"¶\"); /* Two. */\n"},
	{"a.c", "// ¶\nf(); /* Two. */\n", "f(); /* Two. */\n"},
	{"a.yml", "key: a#b ¶\n", "key: a#b ¶\n"},
	{"a.yml", "key: \"a # ¶\"\n", "key: \"a # ¶\"\n"},
	{"a.md", "It's here <!-- ¶ --> now.\n", "It's here now.\n"},
	{"a.go", "package a\n\nvar x = f('\"') // ¶\n", "package a\n\nvar x = f('\"')\n"},
	{"a.go", "package a\n\n// ¶\n// Matches a/*/\nvar x int\n", "package a\n\n// Matches a/*/\nvar x int\n"},

	{"a.go", "package a\n\n// ¶: matches a/*/\nvar x int\n", "package a\n\n// */\nvar x int\n"},
	{"a.md", "```sh\nmake # ¶\n```\n", "```sh\nmake\n```\n"},
	{"a.md", "```\n¶\n```\n", "```\n¶\n```\n"},
	{"a.md", "¶: why, and\n* an item\n", "* an item\n"},
	{"a.md", "See *¶`.\n", "See * `.\n"},
	{"a.c", "/* ¶: why\n", "/* ¶: why\n"},
	{"a.js", "/* Does [¶: why] it. */\n", "/* Does [] it. */\n"},
}

// Only a parser knows where these comments end.
var parsedRemovals = []removalCase{
	{"a.py", "def f():\n    \"\"\"¶: why\"\"\"\n", "def f():\n    \"\"\"\"\"\"\n"},
	{"a.lua", "f()\n--[==[ ¶: why ]==] g()\n", "f()\n--[==[ ]==] g()\n"},
}

func spelled(text string) string { return strings.ReplaceAll(text, "¶", annotation.Tag+" LLP 0099#x") }

// removeFirst returns the text without its first annotation, and that annotation.
func removeFirst(name, text string, backends ...attach.Backend) (string, annotation.Annotation) {
	file := source.Decode(name, []byte(text))
	found := (&annotation.Grammar{Series: []string{"LLP"}}).Scan(file)
	if len(found) == 0 || found[0].Malformed != "" {
		return string(file.Text), annotation.Annotation{}
	}
	binder := attach.NewBinder(attach.LanguageOf(backends, file), file)
	defer binder.Close()
	binding := binder.Bind(found[0].Span.Start)
	in, known := enclosureOf(file, found[0].Span.Start, binding, strings.HasPrefix(text, "```"))
	words, owned := ownWords(file, found[0], in)
	if !known || !owned {
		return string(file.Text), annotation.Annotation{}
	}
	edit := removal(file, words, in)
	return string(file.Text[:edit.Span.Start]) + edit.Text + string(file.Text[edit.Span.End:]), found[0]
}

func TestRemoval(t *testing.T) {
	testRemovals(t, removals, goast.Backend)
	if treesitter.Available {
		testRemovals(t, slices.Concat(removals, parsedRemovals), goast.Backend, treesitter.Backend)
	}
}

func testRemovals(t *testing.T, cases []removalCase, backends ...attach.Backend) {
	t.Helper()
	for _, test := range cases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			before, want := strings.ReplaceAll(spelled(test.before), "\n", lineEnd), strings.ReplaceAll(spelled(test.after), "\n", lineEnd)
			if got, _ := removeFirst(test.name, before, backends...); got != want {
				t.Errorf("%s: %q\n got %q\nwant %q", test.name, before, got, want)
			}
		}
	}
}

// FuzzRemoval holds that a removal takes the annotation's tag, and no letter or digit from outside the annotation.
func FuzzRemoval(f *testing.F) {
	for _, test := range removals {
		f.Add(test.name, spelled(test.before))
	}
	words := func(text []byte) []byte {
		return bytes.Map(func(r rune) rune {
			if r > unicode.MaxASCII || !attach.IsWordByte(byte(r)) || r == '_' {
				return -1
			}
			return r
		}, text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		got, removed := removeFirst(name, text, goast.Backend)
		decoded, left := source.Decode(name, []byte(text)).Text, words([]byte(got))
		ahead, behind := words(decoded[:removed.Span.Start]), words(decoded[removed.Span.End:])
		if !bytes.HasPrefix(left, ahead) || !bytes.HasSuffix(left[len(ahead):], behind) || removed.Raw != "" && len(left) >= len(words(decoded)) {
			t.Fatalf("%q becomes %q", decoded, got)
		}
	})
}
