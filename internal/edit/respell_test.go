package edit

import (
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestRespellKeepsTheAuthorsWay(t *testing.T) {
	workspace, _, err := project.Open(t.Context(), testkit.Folder(t, nil))
	must(t, err)
	defer workspace.Close()
	in, err := workspace.ProjectAt(".")
	must(t, err)
	numbered := func(series, number string) annotation.Target {
		return annotation.Target{Kind: annotation.Numbered, Series: series, Name: number}
	}
	path := func(name string) annotation.Target { return annotation.Target{Kind: annotation.Path, Name: name} }
	one, two := numbered("LLP", "0001"), numbered("LLP", "0002")
	first, second := &corpus.Document{Target: one, Path: "llp/0001-a.md"}, &corpus.Document{Target: two, Path: "llp/0002-cache.md"}
	const refused, latin1 = "", "caf\xe9 "
	// The last annotation of each text is respelled.
	for _, test := range []struct {
		text string
		to   Destination
		want string
	}{
		{"¶ llp-1", Destination{Target: two}, "¶ llp-2"},
		{"¶ LLP 100", Destination{Target: two}, "¶ LLP 2"},
		{"¶ LLP 001", Destination{Target: two}, "¶ LLP 002"},
		{"¶ LLP 1", Destination{Target: numbered("LLP", "0000")}, "¶ LLP 0"},
		{"¶ llp-1", Destination{Target: numbered("ADR", "0002")}, "¶ ADR 0002"},
		{"¶ LLP 1 ¶ LLP 3", Destination{Target: two}, "¶ LLP 1 ¶ LLP 2"},
		{"¶ LLP 0001-cache#a", Destination{Target: two, Anchor: "a", Document: second}, "¶ LLP 0002-cache#a"},
		{"¶ LLP 0001-store#a", Destination{Target: two, Anchor: "a", Document: second}, "¶ LLP 0002#a"},
		{"¶ LLP 0001-store#a", Destination{Target: two, Anchor: "a"}, "¶ LLP 0002#a"},
		{"¶ LLP 0001-store#a", Destination{Target: one, Anchor: "b"}, "¶ LLP 0001-store#b"},
		{"¶ LLP 1 §Old Words: why", Destination{Target: two, Anchor: "old-words"}, "¶ LLP 2 §Old Words: why"},
		{"¶ LLP 1 §Old: why", Destination{Target: one, Anchor: "café", Title: "Café"}, "¶ LLP 1 §Café: why"},
		{latin1 + "¶ LLP 1 §Old: why", Destination{Target: one, Anchor: "new", Title: "New"}, latin1 + "¶ LLP 1 §New: why"},
		{latin1 + "¶ LLP 1 §Old: why", Destination{Target: one, Anchor: "café", Title: "Café"}, latin1 + "¶ LLP 1#caf%C3%A9: why"},
		{latin1 + "¶ LLP 1 §Old: why", Destination{Target: one, Anchor: "whats-new", Title: "What’s new"}, latin1 + "¶ LLP 1#whats-new: why"},
		{"¶ LLP 1#a §2", Destination{Target: one}, refused},
		{"¶ LLP 1#a #b", Destination{Target: two, Anchor: "a"}, refused},
		{"¶ LLP 1#a #b", Destination{Target: one}, refused},
		{"¶ LLP 1#a#b", Destination{Target: two, Anchor: "a"}, refused},
		{"¶ LLP 1 §Old and so on", Destination{Target: two, Anchor: "old-and-so-on"}, "¶ LLP 2 §Old and so on"},
		{`¶ docs\a.md`, Destination{Target: path("guide/b.md")}, `¶ guide\b.md`},
		{"¶ docs/a.md", Destination{Target: path("docs/café.md")}, "¶ docs/café.md"},
		{latin1 + "¶ docs/a.md", Destination{Target: path("docs/café.md")}, latin1 + "¶ docs/caf%C3%A9.md"},
		{"¶ docs/a.md", Destination{Target: path("docs/a b,c#d.md")}, "¶ docs/a%20b%2Cc%23d.md"},
		{"¶ docs/a.md", Destination{Target: path("docs/100%.md")}, "¶ docs/100%.md"},
		{"¶ docs/a.md", Destination{Target: path("docs/b.")}, refused},
		{"¶ docs/a.md#a", Destination{Target: path("docs/a.md"), Anchor: "b."}, refused},
		{"¶ [LLP 1](https://example.com/1)", Destination{Target: two}, refused},
		{"¶ [the guide](docs/a.md)", Destination{Target: path("docs/b.md")}, "¶ [the guide](docs/b.md)"},
		{"¶ [LLP 1](llp/0001-a.md)", Destination{Target: path(second.Path), Document: second}, "¶ [LLP 2](llp/0002-cache.md)"},
		{"¶ [LLP 1](llp/0001-a.md)", Destination{Target: path("docs/b.md")}, "¶ [LLP 1](docs/b.md)"},
		{"¶ [LLP 1#a](llp/0001-a.md#a)", Destination{Target: path(first.Path), Anchor: "b", Document: first}, "¶ [LLP 1#b](llp/0001-a.md#b)"},
		{"¶ [LLP 1#ab](llp/0001-a.md#a)", Destination{Target: path(first.Path), Anchor: "c", Document: first}, "¶ [LLP 1#ab](llp/0001-a.md#c)"},
		{"¶ [LLP 1 §2](llp/0001-a.md#2)", Destination{Target: path(first.Path), Anchor: "3", Document: first}, "¶ [LLP 1 §2](llp/0001-a.md#3)"},
	} {
		file := Decode("a.txt", []byte(testkit.Tagged(test.text)))
		found := in.Grammar.Scan(file.File)
		got := refused
		if edits, ok := file.Respell(in.Grammar, found[len(found)-1], test.to); ok {
			got = string(splice(file.Text, edits))
		}
		if got != testkit.Tagged(test.want) {
			t.Errorf("%q became %q, want %q", test.text, got, test.want)
		}
	}
}

func TestAPatchQuotesOnlyUnusualNames(t *testing.T) {
	for name, want := range map[string]string{
		"a/b~.go": "a/b~.go", "a b": `"a b"`, "a\tb": `"a\011b"`, "é": `"\303\251"`, `a"b`: `"a\042b"`, `a\b`: `"a\134b"`,
	} {
		if got := quoted(name); got != want {
			t.Errorf("%q is spelled %s, want %s", name, got, want)
		}
	}
}

func TestPreviewOfNoEditsIsEmpty(t *testing.T) {
	if got := Decode("a", []byte("a\n")).Preview(nil); len(got) > 0 {
		t.Errorf("got %q", got)
	}
}
