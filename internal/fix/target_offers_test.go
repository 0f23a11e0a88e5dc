package fix_test

import (
	"testing"

	"github.com/refcheck/ref-check/internal/testkit"
)

func TestOffersForAMissingSection(t *testing.T) {
	const page = "llp/0001-a.md"
	rewritten := func(texts ...string) history {
		changes := history{{page: tokensPage, "a.txt": "¶ LLP 1#rotation\n"}}
		for _, text := range texts {
			changes = append(changes, map[string]string{page: "# Tokens\n\n" + text})
		}
		return changes
	}
	testOffers(t, []offerCase{
		{name: "renamed", history: rewritten("## Renewal" + hourly), want: "missing-anchor: LLP 0001#renewal!", evidence: "in the working tree"},
		{name: "renamed to a look-alike", history: rewritten("## Rotations" + hourly), want: "missing-anchor: LLP 0001#rotations!"},
		{name: "replaced", history: rewritten("## Renewal" + atOnce), want: "missing-anchor: LLP 0001#renewal"},
		{name: "deleted", history: rewritten(""), want: "missing-anchor:"},
		{name: "deleted and brought back", history: rewritten("", "## Renewal"+hourly), want: "missing-anchor: LLP 0001#renewal!"},
		{name: "renamed and then deleted", history: rewritten("## Renewal"+hourly, ""), want: "missing-anchor:"},
		{
			name: "once there, so no typo", history: rewritten("", "## Rotatoin"+atOnce+"## Renewal"+hourly),
			want: "missing-anchor: LLP 0001#renewal!, LLP 0001#rotatoin", evidence: "which went in commit",
		},
		{name: "a line", history: history{{"docs/a.md": "# A {#L900a}\n", "a.txt": "¶ docs/a.md#L900\n"}}, want: "missing-anchor:"},
	})
}

func TestOffersForAFormerNumber(t *testing.T) {
	const one, cite = "llp/0001-tokens.md", "¶ LLP 1#rotation\n"
	const retitled = "# Credentials\n\n## Rotation" + hourly
	then := func(change map[string]string) history {
		change[one] = gone
		return history{{one: tokensPage, "llp/README.md": "An index.\n", "a.txt": cite}, change}
	}
	testOffers(t, []offerCase{
		{name: "same title", history: then(map[string]string{"llp/0002-b.md": "# Tokens\n\n## Rotation" + cached}), want: "missing-document: LLP 0002#rotation!"},
		{name: "same title, no such section", history: then(map[string]string{"llp/0002-b.md": "# Tokens" + cached}), want: "missing-document: LLP 0002#rotation"},
		{
			name: "two with the title", want: "missing-document: LLP 0002#rotation, LLP 0003#rotation",
			history: then(map[string]string{"llp/0002-b.md": "# Tokens\n\n## Rotation" + cached, "llp/0003-c.md": "# Tokens" + atOnce}),
		},
		{
			name: "two with the title, one of them the file", want: "missing-document: LLP 0003#rotation!, LLP 0002#rotation",
			history: then(map[string]string{"llp/0002-b.md": "# Tokens\n\n## Rotation" + cached, "llp/0003-c.md": tokensPage}),
		},
		{name: "new title, same slug", history: then(map[string]string{"llp/0002-tokens.md": retitled}), want: "missing-document: LLP 0002#rotation!"},
		{name: "new title, new slug", history: then(map[string]string{"llp/0002-b.md": retitled}), want: "missing-document: LLP 0002#rotation"},
		{
			name: "new title, no slug", want: "missing-document: LLP 0002#rotation",
			history: history{{"llp/0001.md": tokensPage, "a.txt": cite}, {"llp/0001.md": gone, "llp/0002.md": retitled}},
		},
		{
			name: "the title outweighs the slug", want: "missing-document: LLP 0003#rotation!, LLP 0002#rotation",
			history: then(map[string]string{"llp/0002-tokens.md": retitled, "llp/0003-c.md": "# Tokens\n\n## Rotation" + cached}),
		},
		{
			name: "two had the number", want: "missing-document: LLP 0003, LLP 0002",
			history: history{
				{one: tokensPage, "llp/0001-keys.md": keysPage, "a.txt": "¶ LLP 1\n"},
				{one: gone, "llp/0001-keys.md": gone, "llp/0002-tokens.md": tokensPage, "llp/0003-keys.md": keysPage},
			},
		},
		{
			name: "it never had the section", want: "missing-document: LLP 0002#audit",
			history: history{{one: tokensPage, "a.txt": "¶ LLP 1#audit\n"}, {one: gone, "llp/0002-tokens.md": tokensPage}},
		},
		{
			name: "it never had the section, and the number is reused", want: "missing-anchor:",
			history: history{{one: tokensPage, "a.txt": "¶ LLP 1#audit\n"}, {one: gone, "llp/0002-tokens.md": tokensPage + "## Audit\n", "llp/0001-keys.md": keysPage}},
		},
		{
			name: "the file kept its number", want: "missing-anchor: LLP 0001#renewal!",
			history: then(map[string]string{"llp/0001-b.md": "# Credentials\n\n## Renewal" + hourly, "llp/0002-c.md": "# Tokens\n\n## Rotation" + cached}),
		},
		{name: "rewritten under its number", history: then(map[string]string{"llp/0001-b.md": "# Tokens" + cached}), want: "missing-anchor:"},
		{name: "git ignores it now", history: then(map[string]string{"llp/0002-tokens.md": tokensPage, ".gitignore": "0002*\n"}), want: "missing-document:"},
	})
}

func TestOffersForARetiredDocument(t *testing.T) {
	const replaced = "# Old\n\n**Status:** Superseded by LLP 0002\n\n## Rotation\n"
	with := func(old, next, text string) history {
		return history{{"llp/0001-old.md": old, "llp/0002-next.md": next, "a.txt": text}}
	}
	testOffers(t, []offerCase{
		{name: "it has the section", history: with(replaced, tokensPage, "¶ LLP 1#rotation"), want: "superseded: LLP 0002#rotation!"},
		{name: "a heading runs on into words", history: with(replaced, tokensPage, "¶ LLP 1 §Rotation and so on"), want: "superseded: LLP 0002#rotation!"},
		{name: "it has a look-alike", history: with(replaced, "# Next\n\n## Rotatoin\n", "¶ LLP 1#rotation"), want: "superseded: LLP 0002#rotatoin, LLP 0002"},
		{name: "cited by its path", history: with(replaced, tokensPage, "¶ llp/0001-old.md"), want: "superseded: llp/0002-next.md!"},
		{name: "a link elsewhere", history: with(replaced, tokensPage, "¶ [LLP 1](https://example.com/1)"), want: "superseded:"},
		{name: "none is named", history: with("# Old\n\n**Status:** Superseded\n", tokensPage, "¶ LLP 1"), want: "superseded:"},
		{name: "it does not exist", history: with("# Old\n\n**Status:** Superseded by LLP 0009\n", tokensPage, "¶ LLP 1"), want: "superseded:"},
		{name: "a circle", history: with(replaced, "# Next\n\n**Status:** Superseded by LLP 0001\n", "¶ LLP 1"), want: "superseded:"},
	})
}

func TestOffersForAMissingFile(t *testing.T) {
	moved := func(cited, from, to string) history {
		return history{{"src/a.txt": "¶ " + cited + "\n", from: tokensPage}, {from: gone, to: tokensPage}}
	}
	edited := func(text string) history {
		return history{{"a.txt": "¶ docs/a.md#rotation\n", "docs/a.md": tokensPage + atOnce + cached}, {"docs/a.md": gone, "docs/b.md": text}}
	}
	testOffers(t, []offerCase{
		{name: "from the root", history: moved("docs/a.md", "docs/a.md", "src/b.md"), want: "missing-file: src/b.md!"},
		{name: "with a slash", history: moved("/docs/a.md", "docs/a.md", "guide/a.md"), want: "missing-file: /guide/a.md!"},
		{name: "to a bare name at the root", history: moved("docs/a.py", "docs/a.py", "b.py"), want: "missing-file: ../b.py!"},
		{name: "from its folder", history: moved("docs/a.md", "src/docs/a.md", "src/guide/a.md"), want: "missing-file: guide/a.md!"},
		{name: "with a dot", history: moved("./docs/a.md", "src/docs/a.md", "src/guide/a.md"), want: "missing-file: ./guide/a.md!"},
		{
			name: "with a dot, at the root", want: "missing-file: ./guide/a.md!",
			history: history{{"a.txt": "¶ ./docs/a.md\n", "docs/a.md": tokensPage}, {"docs/a.md": gone, "guide/a.md": tokensPage}},
		},
		{
			name: "the root has one of that name", want: "missing-file: ./guide/a.md!",
			history: append(history{{"guide/a.md": keysPage}}, moved("docs/a.md", "src/docs/a.md", "src/guide/a.md")...),
		},
		{name: "an escaped name", history: moved("docs/a%20b.md", "docs/a b.md", "docs/c.md"), want: "missing-file: docs/c.md!"},
		{
			name: "a bare name", want: "missing-file: ./b.py!",
			history: history{{"a.txt": "¶ docs/a.py\n", "docs/a.py": tokensPage}, {"docs/a.py": gone, "b.py": tokensPage}},
		},
		{name: "a bare name of Markdown", history: moved("docs/a.md", "docs/a.md", "b.md"), want: "missing-file: b.md!"},
		{name: "a name with a folder", history: moved("docs/a.py", "docs/a.py", "lib/b.py"), want: "missing-file: lib/b.py!"},
		{
			name: "out of the project", want: "missing-file: ../../shared/a.md!",
			history: history{{"app/.ref-check.yml": "{}\n", "app/src/a.txt": "¶ docs/a.md\n", "app/docs/a.md": tokensPage}, {"app/docs/a.md": gone, "shared/a.md": tokensPage}},
		},
		{
			name: "the citing file moved too", want: "missing-file: docs/b.md!",
			history: history{
				{"src/a.txt": "¶ docs/a.md" + cached, "docs/a.md": tokensPage},
				{"src/a.txt": gone, "lib/a.txt": "¶ docs/a.md" + cached, "docs/a.md": gone, "docs/b.md": tokensPage},
			},
		},
		{name: "its section was renamed too", history: edited("# Tokens\n\n## Renewal" + hourly + atOnce + cached), want: "missing-file: docs/b.md#renewal!"},
		{name: "its section was deleted", history: edited("# Tokens" + atOnce + cached), want: "missing-file: docs/b.md#rotation"},
		{
			name: "it never had the section", want: "missing-file: docs/b.md#audit",
			history: moved("docs/a.md#audit", "docs/a.md", "docs/b.md"),
		},
		{
			name: "once there, so no typo", want: "missing-file: docs/manual.md",
			history: history{{"src/a.txt": "¶ docs/manaul.md\n", "docs/manaul.md": tokensPage, "docs/manual.md": keysPage}, {"docs/manaul.md": gone}},
		},
		{
			name: "the citing file moved, and it was broken before", want: "missing-file:",
			history: history{{"src/a.txt": "¶ ./none.md" + hourly}, {"src/a.txt": gone, "lib/a.txt": "¶ ./none.md" + hourly}},
		},
		{
			name: "a shorthand", want: "missing-file:",
			history: history{{".ref-check.yml": "shorthands:\n  SPEC: docs/a.md\n", "SPEC": tokensPage, "a.txt": "¶ SPEC#rotation\n"}, {"SPEC": gone, "docs/b.md": tokensPage}},
		},
	})
}

// A merge's own changes are not in the log, so the trail just ends.
func TestNoRepairLeadsToAFileThatAMergeDeleted(t *testing.T) {
	dir := testkit.History(t, history{{"a.txt": "¶ docs/a.md\n", "docs/a.md": tokensPage}, {"docs/a.md": gone, "guide/b.md": tokensPage}, {}}...)
	testkit.Git(t, dir, "rm", "-q", "guide/b.md")
	merge := testkit.Git(t, dir, "commit-tree", "-m", "merge", "-p", "HEAD", "-p", "HEAD~", testkit.Git(t, dir, "write-tree"))
	testkit.Git(t, dir, "update-ref", "HEAD", merge)
	_, repairs := repairsIn(t, dir, "")
	if changes, left := repairs.Fixer.ConfidentRepairs(); len(changes) > 0 || left != 1 {
		t.Errorf("%d changes, and %d findings left", len(changes), left)
	}
}

func TestAHeadingInWordsFollowsItsFile(t *testing.T) {
	page := "# Tokens\n\n## 2. Rotation" + hourly
	move := testkit.Files{"docs/a.md": gone, "docs/b.md": page}
	testOffers(t, []offerCase{{
		name: "without its number", want: "missing-file: docs/b.md#rotation!",
		history: history{{"docs/a.md": page, "a.txt": "¶ docs/a.md §Rotation: why\n"}, move},
	}})
}
