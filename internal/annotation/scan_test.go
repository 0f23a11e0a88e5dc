package annotation_test

import (
	"fmt"
	"go/format"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
)

var grammar = &annotation.Grammar{Series: []string{"ADR", "LLP"}, Shorthands: []string{"SPEC"}}

// describe writes each annotation as "target#anchor [relation] gloss", or "!raw" if it is malformed.
func describe(name, text string) []string {
	var described []string
	for _, found := range grammar.Scan(&source.File{Path: name, Text: []byte(text)}) {
		if found.Malformed != "" {
			described = append(described, "!"+found.Raw)
			continue
		}
		described = append(described, strings.TrimSpace(fmt.Sprintf("%s [%s] %s", found.Target.WithAnchor(found.Anchor), found.Relation, found.Gloss)))
	}
	return described
}

// ref-check:ignore-start
var scanCases = []struct {
	file, text string
	want       []string
}{
	{"a.js", "// @ref LLP 42#a [implements]: why", []string{"LLP 0042#a [implements] why"}},
	{"a.js", "// @ref LLP-0042.1 — why", []string{"LLP 0042.001 [] why"}},
	{"a.js", "// @ref\u00a0llp0042 §3.2 -- why", []string{"LLP 0042#3.2 [] why"}},
	{"a.js", "// @ref ADR-017 §2.4.", []string{"ADR 0017#2.4 []"}},
	{"a.js", "// @ref: `LLP 42#a` - why", []string{"LLP 0042#a [] why"}},
	{"a.js", "// @ref LLP 42#%C3%BCber.2. More", []string{"LLP 0042#über.2 []"}},
	{"a.js", "// see (@ref LLP 42#a: why (so)) and more", []string{"LLP 0042#a [] why (so)"}},
	{"a.js", "// @ref LLP 1: one @ref LLP 2: two", []string{"LLP 0001 [] one", "LLP 0002 [] two"}},
	{"a.js", "// @ref LLP 1 [a](b.md)", []string{"LLP 0001 [] [a](b.md)"}},

	{"a.js", `// @ref docs\a.md#b: why`, []string{"docs/a.md#b [] why"}},
	{"a.js", "// (@ref app/[id]/(x)/page.tsx).", []string{"app/[id]/(x)/page.tsx []"}},
	{"a.js", "// @ref a.md[tests]—why", []string{"a.md [tests] why"}},
	{"a.js", "// @ref `docs/my notes.md#a`", []string{"docs/my notes.md#a []"}},
	{"a.js", "// @ref llp/0001-a.md", []string{"llp/0001-a.md []"}},
	{"a.js", "// @ref https://example.com/a#b.", []string{"https://example.com/a#b []"}},
	{"a.js", "// @ref SPEC and @ref OTHER#a", []string{"SPEC [] and", "OTHER#a []"}},
	{"a.js", "// @ref commit:8ef71e7: why", []string{"commit:8ef71e7 [] why"}},
	{"a.js", "// @ref bd:proj-o4fp.1.", []string{"bd:proj-o4fp.1 []"}},

	{"a.c", "/* @ref glfwInit, @ref ADR_REGISTER, @ref adr, @ref A::b, @ref a.h, @ref docs/<name>.md */", nil},
	{"a.c", `// @ref \://`, nil},
	{"a.c", "// me@ref LLP 1, @refer LLP 1, @ref", nil},
	{"a.js", "// @ref LLP NNNN", []string{"!@ref LLP NNNN"}},
	{"a.js", "// @ref LLP 42nd", []string{"!@ref LLP 42nd"}},
	{"a.js", "// @ref commit:main", []string{"!@ref commit:main"}},
	{"a.js", "// @ref LLP 1#a [tests] / LLP 2#b [tests]: why", []string{"LLP 0001#a [tests] why", "!LLP 2#b"}},

	{"a.js", "// @ref LLP\n// 0042#a: why", []string{"LLP 0042#a [] why"}},
	{"a.py", "x = 1  # @ref\n# LLP 42", []string{"LLP 0042 []"}},
	{"a.md", "> as in @ref LLP\n> 42#a", []string{"LLP 0042#a []"}},
	{"a.js", "// @ref LLP\n42", []string{"!@ref LLP"}},
	{"a.js", "// @ref LLP 1#a-\n// b", []string{"LLP 0001#a- [] b"}},
	{"a.js", "// @ref LLP 1#a\n// [tests]: why", []string{"LLP 0001#a [tests] why"}},

	{"a.js", "// @ref LLP 1: one\n//   two\n//\n// three", []string{"LLP 0001 [] one two"}},
	{"a.js", "// @ref LLP 1: one\ntwo()", []string{"LLP 0001 [] one"}},
	{"a.js", "/**\n * @ref LLP 1: one\n * @scope/two\n * @param three\n */", []string{"LLP 0001 [] one @scope/two"}},
	{"a.js", "/* @ref LLP 1: one\n   two */ three()", []string{"LLP 0001 [] one two"}},
	{"a.js", "/**\n * @ref LLP 1: one\n */\ntwo()", []string{"LLP 0001 [] one"}},
	{"a.js", "f() // @ref LLP 1: one\n// two", []string{"LLP 0001 [] one"}},
	{"a.js", "f('// @ref LLP 1: one', two)\nthree()", []string{"LLP 0001 [] one"}},
	{"a.c", "#define A 1 // @ref LLP 1: one\n#define B 2", []string{"LLP 0001 [] one"}},
	{"a.py", "\"\"\"@ref LLP 1: one\ntwo\"\"\"\nthree()", []string{"LLP 0001 [] one two"}},
	{"a.md", "<!-- @ref LLP 1#a: one\ntwo--> three", []string{"LLP 0001#a [] one two"}},
	{"a.md", "- `@ref LLP 1: one` two\n- three", []string{"LLP 0001 [] one"}},
	{"a.md", "| @ref LLP 1: one | two |", []string{"LLP 0001 [] one"}},
	{"a.txt", "@ref LLP 1: one\ntwo", []string{"LLP 0001 [] one"}},
	{"a.go", "// @ref LLP 1: one\n//\n//\ttwo\n//\n// three", []string{"LLP 0001 [] one two"}},
	{"a.js", "// caf\xe9 @ref LLP 1: \xff", []string{"LLP 0001 [] \xff"}},
}

// ref-check:ignore-end

func TestScan(t *testing.T) {
	for _, test := range scanCases {
		for _, text := range []string{test.text, strings.ReplaceAll(test.text+"\n", "\n", "\r\n")} {
			if got := describe(test.file, text); !slices.Equal(got, test.want) {
				t.Errorf("%s: %q\n got %q\nwant %q", test.file, text, got, test.want)
			}
		}
	}
}

func TestSpansLocateTheParts(t *testing.T) {
	text := "x // (" + annotation.Tag + " `./a.md#b` [tests]: why) more"
	found := grammar.Scan(&source.File{Path: "a.js", Text: []byte(text)})[0]
	for want, span := range map[string]source.Span{"./a.md": found.TargetSpan, "b": found.AnchorSpan, found.Raw: found.Span} {
		if got := text[span.Start:span.End]; got != want {
			t.Errorf("span holds %q, want %q", got, want)
		}
	}
}

func TestGofmtKeepsGlosses(t *testing.T) {
	lines := rapid.SampledFrom([]string{
		"// plain words", "//no space", "//   hanging indent", "//\ttabbed", "//", "// - item", "//   * item", "//  1. item",
		"//go:noinline", "//nolint:all", "// ``quoted''", "// " + annotation.Tag + " LLP 2#b: second",
	})
	rapid.Check(t, func(t *rapid.T) {
		below := strings.Join(append(rapid.SliceOfN(lines, 0, 4).Draw(t, "lines"), "func f() {}\n"), "\n")
		text := "package p\n\n// " + annotation.Tag + " LLP 1#a: first\n" + below
		formatted, err := format.Source([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if before, after := describe("a.go", text), describe("a.go", string(formatted)); !slices.Equal(before, after) {
			t.Fatalf("%q became %q in\n%s", before, after, formatted)
		}
	})
}

func FuzzScan(f *testing.F) {
	for _, test := range scanCases {
		f.Add(test.file, test.text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		previous := -1
		for _, found := range grammar.Scan(&source.File{Path: name, Text: []byte(text)}) {
			span := found.Span
			if span.Start <= previous || span.Start >= span.End || span.End > len(text) {
				t.Fatalf("span %v is out of order or bounds", span)
			}
			previous = span.Start
			if found.Malformed != "" {
				continue
			}
			if !strings.HasPrefix(text[span.Start:], annotation.Tag) || found.Target.Name == "" {
				t.Fatalf("%+v has no tag or no target", found)
			}
			if !slices.IsSorted([]int{span.Start, found.TargetSpan.Start, found.TargetSpan.End, found.AnchorSpan.Start, found.AnchorSpan.End, span.End}) {
				t.Fatalf("the parts of %+v are out of order", found)
			}
		}
	})
}
