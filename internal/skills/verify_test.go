package skills

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/testkit"
)

const sampleSkill = `---
name: ship
---
## Café rules
**On failure**: stop.

See § Café rules' "On failure" paragraph, § Cafe rule list
and §
Nowhere.
~~~
§ Fenced
~~~
- Step 1: Plan
- Step 1, Step 1, Step 1, Step 1, Step 1, Step 1, Step 1, Step 1

Then report:
> Step 1 is done
`

// writeSkill writes a project with one skill and returns its folder.
func writeSkill(t testing.TB, skill string) string {
	return testkit.Folder(t, testkit.Files{"skills/ship/SKILL.md": skill, "skills/ship/references/a.md": ""})
}

func mustVerify(t testing.TB, request Request) *Verdict {
	verdict, err := Verify(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestVerdictIsTheSameHoweverAFileIsSaved(t *testing.T) {
	want := mustVerify(t, Request{WorkDir: writeSkill(t, sampleSkill)})
	if len(want.Violations) != 3 || want.Checked.RefsExtracted != 3 {
		t.Fatalf("the sample gives %+v", want)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleSkill)
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(sampleSkill, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sampleSkill, "\n", "\r"),
		"BOM":              "\ufeff" + sampleSkill,
		"no final newline": strings.TrimSuffix(sampleSkill, "\n"),
		"UTF-16":           utf16,
	} {
		got := mustVerify(t, Request{WorkDir: writeSkill(t, saved)})
		if !reflect.DeepEqual(Wire(got.Violations), Wire(want.Violations)) || len(got.Warnings) > 0 || got.Checked != want.Checked {
			t.Fatalf("%s gives %+v, want %+v", name, got, want)
		}
		text, span := source.Decode("", []byte(saved)).Text, got.Violations[2].Span
		if marked := string(text[span.Start:span.End]); marked != "Step 1 is done" && name != "CR" {
			t.Errorf("%s marks %q", name, marked)
		}
	}
}

func TestLegacyEncodingIsNamed(t *testing.T) {
	latin1, _ := charmap.ISO8859_1.NewEncoder().String(sampleSkill)
	_, err := Verify(t.Context(), Request{WorkDir: writeSkill(t, latin1)})
	if err == nil || !strings.Contains(err.Error(), "skills/ship/SKILL.md") || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestVerdictIsTheSameFromAnyFolder(t *testing.T) {
	top := writeSkill(t, sampleSkill)
	want := mustVerify(t, Request{WorkDir: top})
	root := filepath.Join(top, "skills", "ship")
	for _, request := range []Request{
		{WorkDir: filepath.Join(root, referencesDir)},
		{WorkDir: root, Roots: []string{".", "../ship"}},
		{WorkDir: t.TempDir(), Roots: []string{root}},
		{WorkDir: root, TargetDir: "."},
	} {
		if got := mustVerify(t, request); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v gives %+v, want %+v", request, got, want)
		}
	}
}

func TestLinkedRootIsLintedOnce(t *testing.T) {
	top := writeSkill(t, sampleSkill)
	home := filepath.Join(top, ".claude", "skills")
	if err := os.MkdirAll(home, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.FromSlash("../../skills/ship"), filepath.Join(home, "alias")); err != nil {
		t.Skip(err)
	}
	if roots := mustVerify(t, Request{WorkDir: top}).Roots; len(roots) != 1 || roots[0].Dir != "skills/ship" {
		t.Errorf("got %+v", roots)
	}
}

func TestRepositoryThatIsOneSkill(t *testing.T) {
	top := testkit.Repository(t, testkit.Files{"SKILL.md": sampleSkill, "references/a.md": ""})
	testkit.Files{"references/a.md": "Go to Step 1 again."}.Write(t, top)
	for _, roots := range [][]string{nil, {"."}} {
		verdict := mustVerify(t, Request{WorkDir: top, Roots: roots, BaseCommit: "HEAD"})
		if len(verdict.Warnings) != 1 || verdict.Warnings[0].File != "references/a.md" {
			t.Errorf("roots %q give %+v", roots, verdict.Warnings)
		}
	}
}

func TestFilePastALimitIsRefused(t *testing.T) {
	for _, skill := range []string{strings.Repeat("word ", 1<<20), strings.Repeat("> ", 1000) + "deep"} {
		if _, err := Verify(t.Context(), Request{WorkDir: writeSkill(t, skill)}); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20q gives %v", skill, err)
		}
	}
}

// FuzzPage holds that every check of a page stays inside its text.
func FuzzPage(f *testing.F) {
	f.Add([]byte(sampleSkill))
	f.Add([]byte("**A**: b\n\n| c | d |\n|-|-|\n| `e` |\n- [f](g)\n\nEmit `Step 1 <h>`, § 1.2 (i"))
	numbered := &phases{prefix: "Step ", names: map[string]bool{"plan": true}, lengths: []int{4}}
	f.Fuzz(func(t *testing.T, saved []byte) {
		p := newPage(skillFile, skillFile, saved)
		if p.Refused != nil || !utf8.Valid(saved) {
			return
		}
		if len(p.prose) != len(p.Text) {
			t.Fatal("blanking the fences moved the text")
		}
		for _, cited := range p.citations {
			p.index().find(cited.Key)
			p.index().holdsItem(fold(cited.Key))
		}
		for _, span := range numbered.identifiers(p.prose) {
			numbered.describes(p.around(span))
		}
		spans := p.literals()
		for _, a := range p.index().anchors {
			if found := p.index().find(a.shown); found == nil && a.form == asTitle {
				t.Fatalf("the heading %q cannot be cited", a.shown)
			}
			spans = append(spans, site{page: p, extent: a.extent}.members(config.Pattern{})...)
		}
		for _, span := range spans {
			if span.Start < 0 || span.End < span.Start || span.End > len(p.prose) {
				t.Fatalf("%v is outside the text", span)
			}
		}
	})
}

// FuzzReadAnswer holds that nothing a judge says becomes a violation.
func FuzzReadAnswer(f *testing.F) {
	f.Add([]byte("Why.\n```json\n" + `{"warning_entries": [{"class": "b", "file": "a", "detail": "b"}]}` + "\n```"))
	f.Add([]byte(`{"warning_entries": [{"class": "e", "file": "a", "detail": "b"}]}`))
	f.Fuzz(func(t *testing.T, answer []byte) {
		entries, _ := readAnswer(answer)
		var verdict Verdict
		if verdict.add(entries...); len(verdict.Violations) > 0 {
			t.Fatalf("got %+v", verdict.Violations)
		}
	})
}

func TestPeersAreAskedInOrder(t *testing.T) {
	files := testkit.Files{}
	for name, skill := range map[string]string{
		"a": "§ Gates and more, § Roll, § 4.2, § Gates' \"Late\" paragraph, § Audit, only.md § Gone, § Nowhere.",
		"b": "## Gates\n## Audit",
		"c": "## Gates\n**Late**: no.\n## Rollout\n## 4. Ship",
		"d": "## Audit\n## Rollout\n**Only here**: yes.\n\n§ Gates, and `c` § Rollout.",
	} {
		files["skills/"+name+"/SKILL.md"] = skill
		files["skills/"+name+"/references/x.md"] = ""
	}
	files["skills/c/references/only.md"] = ""
	verdict := mustVerify(t, Request{WorkDir: testkit.Folder(t, files)})
	var got []string
	for _, entry := range slices.Concat(verdict.Warnings, verdict.Violations) {
		_, rest, _ := strings.Cut(entry.Message, " in skills/")
		got = append(got, string(entry.Class)+" "+rest[:1])
	}
	want := []string{"a-demoted b", "a-demoted c", "a-demoted c", "a-demoted c", "a-demoted b", "a-demoted c", "a c", "a a"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStepResolvesInAPeerOnlyIfTheirTitlesAgree(t *testing.T) {
	files := testkit.Files{}
	for name, skill := range map[string]string{
		"ask":   "§ Step 2: Plan the work first, § Step 2: Rev, § Step 2: Deploy",
		"build": "## Step 2 — Compile",
		"plan":  "## Step 2 — Plan the work",
		"read":  "## Step 2: Review",
	} {
		files["skills/"+name+"/SKILL.md"], files["skills/"+name+"/references/a.md"] = skill, ""
	}
	verdict := mustVerify(t, Request{WorkDir: testkit.Folder(t, files)})
	var got []string
	for _, entry := range slices.Concat(verdict.Warnings, verdict.Violations) {
		got = append(got, entry.Message)
	}
	want := []string{
		"§ Step 2: Plan the work first: it resolves only in skills/plan, which it does not name",
		"§ Step 2: Rev: it resolves only in skills/read, which it does not name",
		"§ Step 2: Deploy matches no heading or bold label in skills/ask",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkManySkills(b *testing.B) {
	for _, count := range []int{30, 300} {
		files := testkit.Files{}
		for i := range count {
			var skill strings.Builder
			for j := range 40 {
				fmt.Fprintf(&skill, "## Topic %d of %d\nSee § Gone %[1]d from %[2]d.\n\n", j, i)
				fmt.Fprintf(&skill, "## Step %d: Own %d\nSee § Step %[1]d: Wrong %[2]d.\n\n", j, i)
			}
			files[fmt.Sprintf("skills/s%d/SKILL.md", i)] = skill.String()
			files[fmt.Sprintf("skills/s%d/references/a.md", i)] = ""
		}
		request := Request{WorkDir: testkit.Folder(b, files)}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				mustVerify(b, request)
			}
		})
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, sections := range []int{1000, 10000} {
		var skill strings.Builder
		for i := range sections {
			fmt.Fprintf(&skill, "### Step %d: Phase %[1]d\n**Label %[1]d**: see § Step %[1]d, § Gone %[1]d, and emit `Step %[1]d done`.\n\n", i)
		}
		request := Request{WorkDir: writeSkill(b, skill.String())}
		b.Run(fmt.Sprint(sections), func(b *testing.B) {
			for b.Loop() {
				mustVerify(b, request)
			}
		})
	}
}
