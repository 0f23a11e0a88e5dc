package baseline_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

type files = testkit.Files

const (
	design, settings = "llp/0001-tokens.md", ".ref-check.yml"
	designText       = "# Tokens\n\n## Rotation\n\nEvery hour.\n"
	goStart          = "package a\n\nvar v = 1\n\n"
)

// narrowCase is a base that holds the design document, a change to it, and the findings that this introduces.
type narrowCase struct {
	name         string
	base, change files
	want         string
}

func testNarrow(t *testing.T, cases []narrowCase) {
	t.Helper()
	if !treesitter.Available {
		t.Skip("the cases bind languages other than Go")
	}
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			base := files{design: designText}
			maps.Copy(base, test.base)
			input := engine.Input{Dir: testkit.History(t, base, test.change), Backends: []attach.Backend{goast.Backend, treesitter.Backend}}
			eng, err := engine.Open(t.Context(), input)
			if err != nil {
				t.Fatal(err)
			}
			defer eng.Close()
			outcome, err := eng.Check(engine.CheckRequest{Base: new("HEAD")})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, found := range outcome.Findings {
				got = append(got, strings.TrimSpace(fmt.Sprint(found.File, " ", found.Rule, " ", found.Suggestion)))
			}
			if strings.Join(got, ", ") != test.want || len(outcome.Unreadable) > 0 {
				t.Errorf("got %q with failures %v, want %q", got, outcome.Unreadable, test.want)
			}
		})
	}
}

func TestWhichFindingsAreNew(t *testing.T) {
	const orphan = goStart + "// ¶ LLP 1\n\nfunc F() {}\n"
	testNarrow(t, []narrowCase{
		{"a reworded gloss", files{"a.txt": "¶ LLP 9: why\n"}, files{"a.txt": "¶ LLP 9: what for\n"}, ""},
		{"another unreadable reference", files{"a.txt": "¶ RFC 9\n"}, files{"a.txt": "¶ PEP 8\n"}, "a.txt unknown-syntax"},
		{
			"broken by a deletion, while an old one of the same text goes",
			files{"a.txt": "¶ docs/a.md\n", "src/b.txt": "¶ docs/a.md\n", "src/docs/a.md": "# A\n"},
			files{"a.txt": testkit.Deleted, "src/docs/a.md": testkit.Deleted}, "src/b.txt missing-file",
		},
		{
			"another claimant of the same number", files{"llp/0001-twin.md": "# Twin\n"},
			files{"llp/0001-twin.md": testkit.Deleted, "llp/0001-other.md": "# Other\n"}, "llp/0001-other.md duplicate-number",
		},
		{"an orphan once its file is Go", files{"a.txt": orphan}, files{"a.txt": testkit.Deleted, "a.go": orphan}, "a.go orphaned"},
		{
			"an orphan once its series is known", files{"a.go": strings.Replace(orphan, "LLP", "PEP", 1), "notes/0001-a.md": "# A\n"},
			files{settings: "series:\n  PEP: [notes]\n"}, "a.go orphaned",
		},
		{
			"another missing series folder", files{settings: "series:\n  PEP: [notes]\n"},
			files{settings: "series:\n  PEP: [pep]\n"}, settings + " missing-series-folder",
		},
		{
			"another number that is claimed twice", files{"llp/0001-twin.md": "# Twin\n"},
			files{"llp/0001-twin.md": testkit.Deleted, "llp/0002-a.md": "# A\n", "llp/0002-b.md": "# B\n"},
			"llp/0002-a.md duplicate-number, llp/0002-b.md duplicate-number",
		},
	})
}

func TestSectionChanged(t *testing.T) {
	const reworded = "# Tokens\n\n## Rotation\n\nEvery day.\n"
	edit := func(name, file, before, after string, reported bool) narrowCase {
		test := narrowCase{name, files{file: before}, files{file: after, design: reworded}, ""}
		if reported {
			test.want = file + " section-changed"
		}
		return test
	}
	const note = "// ¶ LLP 1#rotation\n"
	const f, g = note + "func F() {}\n", "func G() {\n\tone()\n\ttwo()\n}\n"
	const literal = goStart + "var s = `\n¶ LLP 1#rotation\n`\n"
	testNarrow(t, []narrowCase{
		edit("the file is the same", "a.go", goStart+f, goStart+f, true),
		edit("other code changed", "a.go", goStart+f+g, goStart+f+g+"var w = 2\n", true),
		edit("it ends the file", "a.go", goStart+note+"func F() {}", "package a\n\n"+note+"func F() {}", true),
		edit("it moved", "a.go", goStart+f+g, goStart+g+f, true),
		edit("its construct changed", "a.go", goStart+f, goStart+note+"func F() { f() }\n", false),
		edit("its construct grew above it", "a.js", "function f() {\n"+note+"run()\n}\nend()\nend()\n", "\nfunction f() {\none()\ntwo()\n"+note+"run()\n}\nend()\nend()\n", false),
		edit("the gloss goes on otherwise", "a.go", goStart+"// ¶ LLP 1#rotation: for the\n// hour\nfunc F() {}\n", goStart+"// ¶ LLP 1#rotation: for the\n// day\nfunc F() {}\n", false),
		edit("its construct starts otherwise", "a.js", "async function f() {\n"+note+"run()\n}\nend()\nend()\n", "function f() {\n"+note+"run()\n}\nend()\nend()\n", false),
		edit("its statement is the same", "a.js", "start()\n"+note+"run()\n", "begin()\n"+note+"run()\n", true),
		edit("its file changed", "a.js", note+"\nrun()\n", note+"\nrun()\nend()\n", false),
		edit("a string", "a.go", literal, literal, false),
		{"the rule is off", files{"a.go": goStart + f}, files{design: reworded, settings: "rules:\n  section-changed: off\n"}, ""},
		{"the section is new", files{"a.go": goStart + f, design: "# Tokens\n"}, files{design: reworded}, ""},
		{
			"a table was only realigned", files{"a.go": goStart + f, design: designText + "\na|b\n-|-\n1|2\n"},
			files{design: designText + "\na   | b\n----|---\n1   | 2\n"}, "",
		},
	})
}

func TestRepointedSinceTheBase(t *testing.T) {
	const cache = "# Cache\n\nPages stay in memory.\n"
	testNarrow(t, []narrowCase{
		{"the series is new", files{"a.txt": "¶ PEP 1\n", "notes/0001-a.md": "# A\n"}, files{settings: "series:\n  PEP: [notes]\n"}, ""},
		{
			"the rule is off", files{"a.txt": "¶ LLP 1\n"},
			files{design: testkit.Deleted, "llp/0001-cache.md": cache, settings: "rules:\n  repointed: off\n"}, "",
		},
		{
			"a nested series joined the outer one", files{"app/llp/0001-cache.md": cache, "app/a.txt": "¶ LLP 1\n"},
			files{"app/llp/0001-cache.md": testkit.Deleted, "llp/0002-cache.md": cache}, "app/a.txt repointed LLP 0002",
		},
	})
}
