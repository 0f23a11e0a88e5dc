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
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "100") }

var grammar = &annotation.Grammar{Series: []string{"ADR", "LLP"}, Shorthands: []string{"SPEC"}}

// describe writes each annotation as "target#anchor [relation] gloss", or "!raw" if it is malformed, or "?raw" if tentative.
func describe(name, text string) []string {
	var described []string
	for _, found := range grammar.Scan(&source.File{Path: name, Text: []byte(text)}) {
		if found.Tentative {
			described = append(described, "?"+found.Raw)
			continue
		}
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

	{"a.js", "// @REF LLP 7; @Refs: LLP 8", []string{"LLP 0007 []", "LLP 0008 []"}},
	{"a.js", "// @ref LLP 7: keeps the @refs in step", []string{"LLP 0007 [] keeps the @refs in step"}},
	{"a.js", "// 见@ref\u3000LLP 7的说明", []string{"LLP 0007 [] 的说明"}},
	{"a.js", "// @ref LLP 7#a：理由", []string{"LLP 0007#a [] 理由"}},
	{"a.js", "// @ref(LLP 7#a [tests]: why) more", []string{"LLP 0007#a [tests] why"}},
	{"a.js", "// @ref{ADR #7} [tests]: why", []string{"ADR 0007 [tests] why"}},
	{"a.js", "// @ref _LLP 7#a_b_: why", []string{"LLP 0007#a_b [] why"}},
	{"a.js", "// @ref __docs/a_b.md__ why", []string{"docs/a_b.md [] why"}},
	{"a.js", "// @ref _docs/a_.md: why_", []string{"_docs/a_.md [] why_"}},
	{"a.md", "As _@ref LLP 7#a_b_ says, _retry_.", []string{"LLP 0007#a_b []"}},
	{"a.md", "__See @ref LLP 7__ and (_@ref docs/a_b.md_).", []string{"LLP 0007 []", "docs/a_b.md []"}},
	{"a.md", "As ~~@ref LLP 7: why~~, “@ref LLP 8: it’s so” and '@ref LLP 9: it's so' say", []string{"LLP 0007 [] why", "LLP 0008 [] it’s so", "LLP 0009 [] it's so"}},
	{"a.md", "**@ref LLP 7: a *good* reason** and more", []string{"LLP 0007 [] a *good* reason"}},
	{"a.md", "**@ref:** LLP 7", []string{"LLP 0007 []"}},
	{"a.md", `"@ref "docs/a b.md": why`, []string{"docs/a b.md [] why"}},
	{"a.md", "_Note_: a_b @ref a.py#c_", []string{"a.py#c_ []"}},
	{"a.md", "* @ref LLP 7: a char* b", []string{"LLP 0007 [] a char* b"}},
	{"a.js", "// As _@ref LLP 7#a_ says", []string{"LLP 0007#a []"}},
	{"a.py", "# __cache, see @ref a.py#__init__", []string{"a.py#__init__ []"}},
	{"a.h", "// @ref _private_ and @ref __init__", nil},
	{"a.js", "// @ref LLP 7 sec. 9: why", []string{"LLP 0007#9 [] why"}},
	{"a.js", "// @ref Dockerfile.dev: why", []string{"Dockerfile.dev [] why"}},
	{"a.js", "// @ref [spec][label]", []string{"!@ref [spec][label]"}},
	{"a.js", "// @ref [the spec][]: why", []string{"!@ref [the spec][]"}},
	{"a.js", "// @ref **ADR_007**#a", []string{"ADR 0007#a []"}},
	{"a.js", "// @ref \"LLP 7: why\" more", []string{"LLP 0007 [] why"}},
	{"a.js", "// @ref [tests] 'docs/my notes.md': why", []string{"docs/my notes.md [tests] why"}},
	{"a.js", "// @ref [[a.md]]", []string{"a.md []"}},
	{"a.js", "// @ref [the plan](<docs/a b.md#c>) [tests]: why", []string{"docs/a b.md#c [tests] why"}},
	{"a.js", "// @ref [LLP 7#a](https://example.com/7): why", []string{"LLP 0007#a [] why"}},
	{"a.js", "// @ref [plan](https://example.com/7)", []string{"https://example.com/7 []"}},
	{"a.js", "// @ref LLP 0007-plan.spec.md#a", []string{"LLP 0007#a []"}},
	{"a.js", "// @ref LLP 7-why not", []string{"LLP 0007 [] why not"}},
	{"a.js", "// @ref LLP 7 [constrained by]: why", []string{"LLP 0007 [constrained by] why"}},
	{"a.js", "// @ref Commit: 8ef71e7", []string{"commit:8ef71e7 []"}},

	{"a.js", "// @ref api/: why", []string{"api/ [] why"}},
	{"a.js", "// @ref bin/run", []string{"bin/run []"}},
	{"a.js", "// @ref .gitignore @ref plan.adoc @ref main.go @ref Makefile", []string{".gitignore []", "plan.adoc []", "main.go []", "Makefile []"}},
	{"a.js", "// each @ref and/or link", []string{"?@ref and/or link"}},
	{"a.js", "// as @ref Response.json", []string{"?@ref Response.json"}},
	{"a.h", "/// @ref Widgets/Button.h", []string{"?@ref Widgets/Button.h"}},
	{"a.h", "// @ref widgets/button.h", []string{"widgets/button.h []"}},
	{"a.h", "/** @ref on/@ref off, @ref operator/, @ref docs/*.md, @ref A.b */", nil},
	{"a.jl", "# [a](@ref), [b](@ref \"In/out\"), [c](@ref Base.json), [d](@ref RFC-7)", nil},
	{"a.ts", "@Ref('input') a; @ref=\"b\"; c.yml@refs/heads/main", nil},

	{"a.js", "// @ref a.md #b: why", []string{"a.md#b [] why"}},
	{"a.js", "// @ref a.md #12 asked for it", []string{"a.md [] #12 asked for it"}},
	{"a.js", "// @ref LLP 7# b", []string{"LLP 0007#b []"}},
	{"a.js", "// @ref a.md (§2.1): why", []string{"a.md#2.1 [] why"}},
	{"a.js", "// @ref LLP 7, Section 2a", []string{"LLP 0007#2a []"}},
	{"a.js", "// @ref LLP 7 § Cold start - why", []string{"LLP 0007#cold-start [] why"}},
	{"a.js", "// @ref SPEC §“Start: cold” why", []string{"SPEC#start-cold [] why"}},
	{"a.js", "// @ref src/a.c:3-9: why", []string{"src/a.c#L3-L9 [] why"}},
	{"a.js", "// @ref tests/a.py::TestA::_b [tests]: why", []string{"tests/a.py#TestA::_b [tests] why"}},
	{"a.js", "// @ref a.py::test_b", []string{"a.py#test_b []"}},
	{"a.js", "// @ref pkg/a.go#(*Store).Rotate: why", []string{"pkg/a.go#Store.Rotate [] why"}},
	{"a.h", "/// @ref widget.h::size", nil},
	{"a.js", "// @ref a.md?plain=1#L3", []string{"a.md#L3 []"}},
	{"a.js", "// @ref a.md:3rd try", []string{"a.md [] 3rd try"}},
	{"a.js", "// @ref a.md\n// #b [tests]: why", []string{"a.md#b [tests] why"}},
	{"a.js", "// @ref LLP 7 §\n// 2: why", []string{"LLP 0007#2 [] why"}},
	{"a.js", "// @ref LLP 7\n// #nosec", []string{"LLP 0007 [] #nosec"}},
	{"a.c", "// @ref LLP 7\n#else", []string{"LLP 0007 []"}},

	{"a.js", "// @ref=LLP 7, @ref-llp #8", []string{"LLP 0007 []", "LLP 0008 []"}},
	{"a.js", "// @ref LLP 7 {#a}: why", []string{"LLP 0007#a [] why"}},
	{"a.js", "// @ref a.md, lines 3-9: why", []string{"a.md#L3-L9 [] why"}},
	{"a.js", "// @ref LLP 7: #a", []string{"LLP 0007 []", "!#a"}},
	{"a.js", "// @ref (tests) LLP 7", []string{"!@ref (tests) LLP 7"}},
	{"a.js", "// @ref plan#a: why", []string{"!@ref plan#a"}},
	{"a.js", "// @ref owner/name#12", []string{"!@ref owner/name#12"}},
	{"a.js", "// @ref example.com/plan", []string{"!@ref example.com/plan"}},
	{"a.js", "// @ref PEP 8: why", []string{"!@ref PEP 8"}},
	{"a.js", "// @ref per docs/a.md", []string{"!@ref per docs/a.md"}},
	{"a.js", "// @ref 0007#a", []string{"!@ref 0007"}},
	{"a.js", "// @ref #a", []string{"!@ref #a"}},
	{"a.js", "// @ref 8ef71e7", []string{"!@ref 8ef71e7"}},
	{"a.js", "// @ref plan [tests]", []string{"?@ref plan"}},
	{"a.js", "// @ref LLP 7 §1 and §2: why", []string{"LLP 0007#1 [] why", "!§2"}},
	{"a.js", "// @ref LLP 7, 8", []string{"LLP 0007 []", "!8"}},
	{"a.js", "// @ref LLP 7 LLP 8", []string{"LLP 0007 []", "!LLP 8"}},
	{"a.js", "// @ref LLP 7 [tests] #a", []string{"LLP 0007 [tests]", "!#a"}},

	{"a.ipynb", "{\"cells\":[{\"source\":[\"# @ref \\\"a.md\\\" \\u00a72: one\\n\",\"# two\\n\",\"x\"],\"outputs\":[{\"text\":\"@ref LLP 8\"}]}]}", []string{"a.md#2 [] one two"}},
	{"a.ipynb", "{\"cells\":[{\"source\":\"x\\n#\\t@ref LLP 7\"},{\"source\":\"# y\"}]}", []string{"LLP 0007 []"}},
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

func TestRespellAnchorKeepsTheForm(t *testing.T) {
	for _, test := range []struct{ written, anchor, title, want string }{
		{"`a.md`#old: why", "new", "New", "`a.md`#new: why"},
		{"`a.md` #old: why", "", "", "`a.md`: why"},
		{"[LLP 7](a.md#old)", "", "", "[LLP 7](a.md)"},
		{"[LLP 7](a.md)", "new", "New", "[LLP 7](a.md#new)"},
		{"LLP 7 §Old name: why", "new-name", "New name", "LLP 7 §New name: why"},
		{"LLP 7 §“Old name” why", "new-name", "New name", "LLP 7 §“New name” why"},
		{"LLP 7 §“Old name” why", "new-name", "New: name", "LLP 7#new-name why"},
		{"LLP 7 (§2) why", "3.1", "", "LLP 7 (§3.1) why"},
		{"LLP 7 (§2) why", "new", "New", "LLP 7#new why"},
		{"LLP 7\n// §2 says why", "new", "New", "LLP 7\n// #new: says why"},
	} {
		const lead = "// " + annotation.Tag + " "
		text := lead + test.written
		span, respelled := grammar.Scan(&source.File{Path: "a.js", Text: []byte(text)})[0].RespellAnchor(test.anchor, test.title)
		text = text[:span.Start] + respelled + text[span.End:]
		if reread := grammar.Scan(&source.File{Path: "a.js", Text: []byte(text)})[0]; text != lead+test.want || reread.Anchor != test.anchor {
			t.Errorf("%q became %q with anchor %q, want %q", test.written, text, reread.Anchor, test.want)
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
	f.Fuzz(func(t *testing.T, name, text string) { checkScan(t, name, text) })
}

// Random bytes seldom make a reference, so this joins the pieces of one at random.
func TestSpansHoldForAnyMixOfSpellings(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		" ", " ", "\n// ", "LLP", "LLP 7", "LLP 7", "7", "a.md", "a.md", "a/b", "-x", "#", "#a", "§", "§2", "Two words", ":", ":3", ",", "[tests]",
		"[", "]", "](", "(", ")", "`", `"`, "“", "”", "*", "see", "https://a.b", "commit:", annotation.Tag, strings.ToUpper(annotation.Tag),
	})
	rapid.Check(t, func(t *rapid.T) {
		for _, line := range rapid.SliceOfN(rapid.SliceOfN(pieces, 1, 8), 50, 50).Draw(t, "lines") {
			checkScan(t, "a.js", "// "+annotation.Tag+" "+strings.Join(line, ""))
		}
	})
}

func checkScan(t rapid.TB, name, text string) {
	t.Helper()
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
		if found.Target.Name == "" || !strings.HasSuffix(name, ".ipynb") && !strings.EqualFold(text[span.Start:][:len(annotation.Tag)], annotation.Tag) {
			t.Fatalf("%+v has no tag or no target", found)
		}
		if !slices.IsSorted([]int{
			span.Start, found.TargetSpan.Start, found.TargetSpan.End, found.SlugSpan.End, found.AnchorClause.Start,
			found.AnchorSpan.Start, found.AnchorSpan.End, found.AnchorClause.End, found.HeadEnd, span.End,
		}) {
			t.Fatalf("the parts of %+v are out of order", found)
		}
		if !strings.HasSuffix(name, ".ipynb") { // where escapes stand for characters
			checkSpans(t, text, &found)
		}
	}
}

// checkSpans holds that each span has exactly the part that it is named for.
func checkSpans(t rapid.TB, text string, found *annotation.Annotation) {
	t.Helper()
	held := func(span source.Span) string { return text[span.Start:span.End] }
	if held(found.RelationSpan) != found.Relation {
		t.Fatalf("the relation of %+v is at %q", found, held(found.RelationSpan))
	}
	target, anchor := held(found.TargetSpan), held(found.AnchorSpan)
	if found.Target.Kind == annotation.Path && strings.ReplaceAll(target, `\`, "/") != found.Target.Name {
		t.Fatalf("the path of %+v is at %q", found, target)
	}
	if found.Target.Kind == annotation.Numbered && !strings.Contains(target, "\n") {
		if parsed, _, ok := grammar.ParseTarget(target); !ok || parsed != found.Target {
			t.Fatalf("the document of %+v is at %q", found, target)
		}
	}
	inWords := found.AnchorForm == annotation.Heading || found.AnchorForm == annotation.OpenHeading
	if inWords {
		anchor = annotation.Slug(anchor)
	}
	anchor = strings.NewReplacer("(*", "", "(", "", ")", "").Replace(anchor) // around a Go receiver
	if found.AnchorForm != annotation.LineNumber && !strings.Contains(anchor, "%") && anchor != found.Anchor {
		t.Fatalf("the anchor of %+v is at %q", found, anchor)
	}
}
