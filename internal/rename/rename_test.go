package rename_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rename"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/testkit"
)

func open(t *testing.T, dir string, overlay repo.Overlay) *engine.Engine {
	t.Helper()
	eng, err := engine.Open(t.Context(), engine.Input{Dir: dir, Overlay: overlay, Backends: []attach.Backend{goast.Backend}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(eng.Close)
	return eng
}

func apply(t *testing.T, dir string, plan *rename.Plan) {
	t.Helper()
	patch, err := plan.Patch(func(name string) string { return name })
	if err != nil {
		t.Fatal(err)
	}
	testkit.Git(t, dir, "apply", "--allow-empty", filepath.Join(testkit.Folder(t, testkit.Files{"patch": patch}), "patch"))
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestHeadingKeepsItsForm(t *testing.T) {
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	for _, each := range []struct{ before, words, after string }{
		{"## Old ##\r\n", "New", "## New ##\r\n"},
		{"Old\n---\ntext\n", "Newer words", "Newer words\n-----------\ntext\n"},
		{"> ## Old\n", "New", "> ## New\n"},
		{"\ufeff## Old {#kept}\n", "New", "\ufeff## New {#kept}\n"},
		{`## <a id="kept"></a>Old`, "New", `## <a id="kept"></a>New`},
		{"## Old\n", "The `<T>` of <b>[x](y) {#z} #", "## The `<T>` of \\<b>\\[x\\](y) {\\#z} \\#\n"},
		{"## Old\n\n<h2>Old</h2>\n\n[x](#old-1)\n", "New", "## New\n\n<h2>Old</h2>\n\n[x](#old)\n"},
		{"## Old\n", "C#", "## C#\n"},
		{"- [Old](#old)\n- [Old][o]\n\n## Old\n\n[o]: #old\n", "New", "- [New](#new)\n- [Old][o]\n\n## New\n\n[o]: #new\n"},
		{utf16("## Old\n"), "New", utf16("## New\n")},
	} {
		dir := testkit.Folder(t, testkit.Files{"a.md": each.before})
		plan, err := open(t, dir, nil).Rename("a.md#old", each.words)
		if err != nil {
			t.Fatalf("%q: %v", each.before, err)
		}
		apply(t, dir, plan)
		if got := read(t, dir, "a.md"); got != each.after {
			t.Errorf("%q became %q, want %q", each.before, got, each.after)
		}
	}
}

func TestWordsThatWouldEndAHeadingAreRefused(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"a.md": "Old\n---\n"})
	for _, words := range []string{"- item", "> quote", "two\nlines", " ", "Old"} {
		if _, err := open(t, dir, nil).Rename("a.md#old", words); err == nil {
			t.Errorf("%q is accepted", words)
		}
	}
}

func TestUnsavedTextIsWhatIsEdited(t *testing.T) {
	dir := testkit.Repository(t, testkit.Files{"docs/a.md": "# A\n", "README.md": "# R\n"})
	overlay := repo.Overlay{
		filepath.Join(dir, "docs", "a.md"): []byte("# A\n\n## Fresh\n\n[up](../README.md)\n"),
		filepath.Join(dir, "new.md"):       []byte("[a](docs/a.md#fresh)\n"),
	}
	edited := func(plan *rename.Plan, err error) map[string]string {
		if err != nil {
			t.Fatal(err)
		}
		texts := map[string]string{}
		for _, change := range plan.Changes {
			file, _ := change.File.Edited(change.Edits)
			texts[file.Path] = string(file.Text)
		}
		return texts
	}
	got := edited(open(t, dir, overlay).RenameHeading("docs/a.md", len("# A\n\n## F"), "Ripe"))
	if want := map[string]string{"docs/a.md": "# A\n\n## Ripe\n\n[up](../README.md)\n", "new.md": "[a](docs/a.md#ripe)\n"}; !maps.Equal(got, want) {
		t.Errorf("the heading gives %q", got)
	}
	got = edited(open(t, dir, overlay).Move([]edit.Move{{From: "docs", To: "x/y"}}))
	if want := map[string]string{"docs/a.md": "# A\n\n## Fresh\n\n[up](../../README.md)\n", "new.md": "[a](x/y/a.md#fresh)\n"}; !maps.Equal(got, want) {
		t.Errorf("the move gives %q", got)
	}
}

var (
	documents = []string{"llp/0001-a.md", "llp/0001.001-b.md", "llp/0012-c.md", "docs/d.md", "docs/more/d.md", "e.md"}
	titles    = []string{"Notes", "Notes", "Limits", "2. Size", "Größe", "After LLP 0012", "Keys {#keys}"}
	// Each section of a generated document holds one of these, by which it is known whatever it is called.
	sectionMark = regexp.MustCompile(`mark\d+`)
)

// generate writes documents with headings that repeat, and cites every section in several spellings.
func generate(t *testing.T, random *rand.Rand) string {
	files, marks := testkit.Files{}, 0
	for _, name := range documents {
		number, _, _ := strings.Cut(path.Base(name), "-")
		files[name] = "# Title\n"
		if path.Dir(name) == "llp" {
			files[name] = "# LLP " + number + ": Title\n"
		}
		for range 4 {
			marks++
			files[name] += fmt.Sprintf("\nmark%d\n\n## %s\n", marks, pick(random, titles))
		}
		files[name] += fmt.Sprintf("\nmark%d\n", 1000+marks)
	}
	dir := testkit.Folder(t, files)
	library := open(t, dir, nil).Workspace.Library
	files["src/a.go"], files["docs/b.go"] = "package a\n", "package b\n"
	for _, name := range documents {
		page, _ := library.Page(name)
		for _, anchor := range page.Anchors {
			citer := pick(random, append([]string{"src/a.go", "docs/b.go"}, documents...))
			relative, _ := filepath.Rel(path.Dir(citer), name)
			relative = filepath.ToSlash(relative)
			targets := []string{name, "./" + relative, "`" + name + "`"}
			if number, _, _ := strings.Cut(path.Base(name), "-"); path.Dir(name) == "llp" {
				targets = append(targets, "LLP "+number, "LLP-"+strings.TrimLeft(number, "0"))
			}
			cited := pick(random, targets) + "#" + anchor.Name
			forms := []string{"\n<!-- " + annotation.Tag + " " + cited + " -->\n", "\n[x](" + relative + "#" + anchor.Name + ")\n", "\n<a href='" + relative + "#" + anchor.Name + "'>x</a>\n"}
			if path.Ext(citer) == ".go" {
				forms = []string{"\n// " + annotation.Tag + " " + cited + " [tests]: why\nvar _ = 1\n", "\n// See " + name + "#" + anchor.Name + ".\nvar _ = 1\n"}
			}
			files[citer] += pick(random, forms)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if random.IntN(4) == 0 {
			files[name] = strings.ReplaceAll(files[name], "\n", "\r\n")
		}
	}
	files.Write(t, dir)
	return dir
}

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

// links returns, for each line that cites a section, the mark of its own file and that of the section.
func links(t *testing.T, dir string) (all []string) {
	eng := open(t, dir, nil)
	outcome, err := eng.Check(engine.CheckRequest{Options: engine.Bound(rule.Broken)})
	if err != nil {
		t.Fatal(err)
	}
	listing, err := eng.Mentions(true)
	if err != nil {
		t.Fatal(err)
	}
	for _, reference := range slices.Concat(outcome.References, listing.References()) {
		if reference.Anchor == "" {
			continue
		}
		cited := string(reference.Status)
		if reference.Section != nil {
			cited = string(sectionMark.Find(reference.Page.TextOf(reference.Section)))
		}
		all = append(all, fmt.Sprint(sectionMark.FindString(read(t, dir, reference.Place.File)), ":", reference.Place.Line, " ", cited))
	}
	slices.Sort(all)
	return all
}

func TestARenameNeverChangesWhatIsCited(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		dir := generate(t, random)
		before, eng, document := links(t, dir), open(t, dir, nil), pick(random, documents)
		page, _ := eng.Workspace.Library.Page(document)
		operands := [][2]string{
			{document + "#" + page.Sections[random.IntN(len(page.Sections))].Anchor, pick(random, []string{"Notes 1", "limits", "2 Weight", "Neu ü"})},
			{pick(random, []string{"LLP 1", "LLP 12", "LLP 1.1"}), pick(random, []string{"LLP 7", "LLP 12345", "LLP 3.2"})},
			{document, pick(random, []string{"f.md", "docs/more/deep/g.md", "llp/0099-h.md", "src/docs/d.md", "a b/(c).md"})},
			{pick(random, []string{"docs", "docs/more"}), pick(random, []string{"notes", "src/in/here"})},
		}[seed%4]
		plan, err := eng.Rename(operands[0], operands[1])
		if err != nil {
			t.Fatalf("seed %d: %q: %v", seed, operands, err)
		}
		apply(t, dir, plan)
		if after := links(t, dir); len(before) < len(documents) || !slices.Equal(before, after) {
			t.Errorf("seed %d: %q:\nonly before %q\nonly after %q\nleft %v", seed, operands, without(before, after), without(after, before), plan.Left)
		}
	}
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(each string) bool { return slices.Contains(others, each) })
}

func TestAMentionGetsNoNumberThatMeansAnotherDocument(t *testing.T) {
	const note = "As ADR-1 says.\n"
	for _, each := range [][2]string{{"docs/adr/0001-a.md", "ADR-2"}, {"pay/docs/adr/0002-b.md", "ADR-1"}} {
		dir := testkit.Folder(t, testkit.Files{"docs/adr/0001-a.md": "# A\n", "pay/docs/adr/0002-b.md": "# B\n", "pay/notes.md": note})
		plan, err := open(t, dir, nil).Rename(each[0], each[1])
		if err != nil {
			t.Fatal(err)
		}
		apply(t, dir, plan)
		if got := read(t, dir, "pay/notes.md"); got != note || len(plan.Left) != 1 {
			t.Errorf("%v: the note became %q, and left alone are %v", each, got, plan.Left)
		}
	}
}
