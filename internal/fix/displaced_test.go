package fix_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

// scope is a place for declarations. In each of those, "§" is the name.
type scope struct {
	extension, before, after, indent, leader string
	hasBlocks                                bool
	declarations                             []string
}

var scopes = []scope{
	{"go", "package a\n\n", "", "", "//", true, []string{"func §() {\n\tprint(`\n// §\n`)\n}", "type § int", "var § = 1 // trailing §"}},
	{"go", "package a\n\ntype T struct {\n", "}\n", "\t", "//", true, []string{"§ int", "§ string // trailing §"}},
	{"js", "import a from 'a'\n\n", "", "", "//", true, []string{"export function §() {}", "const § = `\n// §\n`", "test(\n  '§', () => {})"}},
	{"ts", "class A {\n", "}\n", "  ", "//", true, []string{"@Input()\n§() {}", "§ = 1;"}},
	{"py", "import os\n\nclass A:\n    x = 1\n\n", "", "    ", "#", false, []string{"@cached(\n    size=1,\n)\ndef §(self): pass", "def §(self):\n    return 1"}},
	{"rs", "use a;\n\n", "", "", "///", true, []string{"#[test]\nfn §() {}", "struct §;", "#[derive(Clone)]\n#[repr(C)]\nenum § { A }"}},
	{"c", "#include <a.h>\n\n", "", "", "//", true, []string{"static int\n§(void)\n{\n}", "#define § \\\n  1"}},
	{"java", "class A {\n", "}\n", "    ", "//", true, []string{"@Override\nvoid §() {}", "int §;"}},
}

func (s scope) indented(text string) (indented string) {
	for line := range strings.Lines(text + "\n") {
		indented += s.indent + line
	}
	return indented
}

func (s scope) declare(random *rand.Rand, name string) string {
	return s.indented(strings.ReplaceAll(pick(random, s.declarations), "§", name))
}

func (s scope) comment(random *rand.Rand, lines []string) string {
	switch {
	case len(lines) == 0:
		return ""
	case s.hasBlocks && random.IntN(2) == 0:
		return s.indented("/**\n * " + strings.Join(lines, "\n * ") + "\n */")
	}
	return s.indented(s.leader + " " + strings.Join(lines, "\n"+s.leader+" "))
}

// Each file gets new code, perhaps with a comment of its own, directly below an annotated comment. The repair must
// give the very file that putting it above that comment would have, whether it is made in a patch or by answers.
func TestAMovedCommentTakesNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rotation, plain := annotation.Tag+" LLP 1#rotation: why", annotation.Tag+" LLP 1"
	olds := [][]string{{rotation}, {"Does it.", rotation}, {rotation, plain, "Returns nothing."}, {"Does it.", "", plain, "", "Takes nothing."}}
	news := [][]string{nil, {"Helps."}, {"Does it."}, {"Helps.", "", "Returns nothing."}, {annotation.Tag + " docs/manual.md"}}
	before := testkit.Files{"llp/0001-tokens.md": "# Tokens\n\n## Rotation\n", "docs/manual.md": "# Manual\n"}
	after, want := testkit.Files{}, testkit.Files{}
	for i := range 300 {
		s, lineEnd := pick(random, scopes), pick(random, []string{"\n", "\r\n"})
		var old, displaced, mended string
		for n := range 1 + random.IntN(2) {
			comment := s.comment(random, slices.Concat([]string{fmt.Sprint("Part ", n)}[:n], numbered(pick(random, olds), n)))
			construct := s.declare(random, fmt.Sprint("Old", n)) + "\n"
			inserted := s.comment(random, pick(random, news)) + s.declare(random, fmt.Sprint("New", n)) + pick(random, []string{"", "\n"})
			old, displaced, mended = old+comment+construct, displaced+comment+inserted+construct, mended+inserted+comment+construct
		}
		name := fmt.Sprintf("f%d.%s", i, s.extension)
		whole := func(text string) string { return strings.ReplaceAll(s.before+text+s.after, "\n", lineEnd) }
		before[name], after[name], want[name] = whole(old), whole(displaced), whole(mended)
	}
	dir := testkit.Repository(t, before)
	after.Write(t, dir)
	compare := func(way string, got testkit.Files) {
		for name := range want {
			if got[name] != want[name] {
				t.Errorf("%s, %s:\n%q became\n%q", name, way, after[name], got[name])
			}
		}
	}
	eng, err := engine.Open(t.Context(), engine.Input{Dir: dir, Backends: []attach.Backend{goast.Backend, treesitter.Backend}})
	if err != nil {
		t.Fatal(err)
	}
	defer eng.Close()
	repairs, err := eng.Repairs(new("HEAD"))
	if err != nil {
		t.Fatal(err)
	}
	patched, answered := testkit.Files{}, testkit.Files{}
	edited := func(change edit.Change) *edit.File {
		file, err := change.File.Edited(change.Edits)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	changes, _ := repairs.Fixer.ConfidentRepairs()
	for _, change := range changes {
		patched[change.File.Path] = string(edited(change).Text)
	}
	compare("in a patch", patched)
	for review := range repairs.Fixer.Reviews {
		for question := range review.Questions {
			review.Accept(question.Choices[0], edited(edit.Change{File: review.File, Edits: question.Choices[0].Edits}))
		}
		answered[review.File.Path] = string(review.File.Text)
	}
	compare("by answers", answered)
}

// numbered tells the annotations of one comment from those of the next.
func numbered(lines []string, n int) []string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		if strings.HasPrefix(line, annotation.Tag) {
			lines[i] = fmt.Sprintf("%s, %d", line, n)
		}
	}
	return lines
}

func TestAFilesHeaderIsNotMovedUnasked(t *testing.T) {
	const offer = "displaced: Move the comment back to function old"
	var cases []offerCase
	for header, want := range map[string]string{
		"# Does it.\n":                   offer + "!",
		"# -*- coding: latin-1 -*-\n":    offer,
		"#!/bin/python\n# coding=utf8\n": offer,
		"# Copyright The Authors\n#\n":   offer,
	} {
		above, old := header+"# ¶ LLP 1\n", "def old():\n    return 1\n"
		commits := history{{"llp/0001-a.md": tokensPage, "a.py": above + old}, {"a.py": above + "def new(): pass\n" + old}}
		cases = append(cases, offerCase{name: header, history: commits, base: "HEAD", want: want})
	}
	testOffers(t, cases)
}

func TestWhenACommentIsMovedBack(t *testing.T) {
	const offer, none = "displaced: Move the comment back to function old", "displaced:"
	const start, note, old, added = "int v;\n\n", "// ¶ LLP 1\n", "void old(void) {}\n", "void added(void) {}\n"
	const one, two = "// One.\n", "// Two.\n"
	edited := func(name, before, after, want string) offerCase {
		commits := history{{"llp/0001-a.md": tokensPage, "a.c": start + before}, {"a.c": start + after}}
		return offerCase{name: name, history: commits, base: "HEAD", want: want}
	}
	testOffers(t, []offerCase{
		edited("whole", one+note+two+old, one+note+two+added+old, offer+"!"),
		edited("its end is still in place", one+note+two+old, one+note+added+two+old, offer+"!"),
		edited("its start has changed", one+note+old, two+note+added+old, offer),
		edited("its end has changed", note+"//\n"+one+old, note+"//\n"+two+added+old, offer),
		edited("its block has changed", "/* ¶ LLP 1\n *\n * One. */\n"+old, "/* ¶ LLP 1\n *\n * Two. */\n"+added+old, none),
		edited("code follows it on its line", "/* ¶ LLP 1 */\n"+old, "/* ¶ LLP 1 */ "+added+old, none),
		edited("the construct does not start its line", note+old, note+added+"int w; "+old, none),
		edited("the construct carries on a line", note+old, note+added+"int w; \\\n"+old, none),
		edited("it carries on a line", note+old, "int w; \\\n"+note+added+old, none),
	})
}

// mended commits each text of a file in turn, and returns the last one with the confident repairs of orphans --history.
func mended(t *testing.T, name string, texts []string) string {
	t.Helper()
	commits := history{{"llp/0001-a.md": tokensPage}}
	for _, text := range texts {
		commits = append(commits, testkit.Files{name: text})
	}
	eng, _ := repairsIn(t, testkit.History(t, commits...), "")
	orphans, err := eng.Orphans(engine.OrphansRequest{History: true})
	if err != nil {
		t.Fatal(err)
	}
	changes, _ := eng.OrphanRepairs(orphans).Fixer.ConfidentRepairs()
	if len(changes) == 0 {
		return testkit.Tagged(texts[len(texts)-1])
	}
	file, err := changes[0].File.Edited(changes[0].Edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(file.Text)
}

func TestWhereACommentIsMovedTo(t *testing.T) {
	const shebang, note, added, old = "#!/bin/sh\n", "# ¶ LLP 1\n", "new() { :; }\n", "old() { :; }\n"
	const script, start = shebang + "set -e\n\n", "v = 1\n\n"
	const pyAdded, pyOld, documented = "def new(): pass\n", "def old(): pass\n", "size = 1\n'''In bytes.'''\n"
	const unended = start + pyOld + "\n# ¶ LLP 1"
	for _, test := range []struct {
		name, file string
		texts      []string
		want       string
	}{
		{"a shebang stays first", "a.sh", []string{shebang + note + old, shebang + note + added + old}, shebang + added + note + old},
		{"further down a script", "a.sh", []string{script + note + old, script + note + added + old}, script + added + note + old},
		{"below another's docstring", "a.py", []string{start + note + pyOld, start + note + documented + pyOld}, start + documented + note + pyOld},
		{
			"up to a construct that has moved", "a.py",
			[]string{start + note + pyOld, start + note + pyAdded + pyOld, start + pyOld + note + pyAdded}, start + note + pyOld + pyAdded,
		},
		{
			"nowhere, from a last line with no end", "a.py",
			[]string{start + note + pyOld, start + note + pyAdded + pyOld, start + pyOld + "\n" + note + pyAdded, unended}, unended,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			if got, want := mended(t, test.file, test.texts), testkit.Tagged(test.want); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
