package skills

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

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

// plantSkill writes a project with one skill and returns its folder.
func plantSkill(t testing.TB, skill string) string {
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
	want := mustVerify(t, Request{WorkDir: plantSkill(t, sampleSkill)})
	if len(want.Violations) != 3 || want.Checked.RefsExtracted != 3 {
		t.Fatalf("the sample gives %+v", want)
	}
	latin1, _ := charmap.ISO8859_1.NewEncoder().String(sampleSkill)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleSkill)
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(sampleSkill, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sampleSkill, "\n", "\r"),
		"BOM":              "\ufeff" + sampleSkill,
		"no final newline": strings.TrimSuffix(sampleSkill, "\n"),
		"Latin-1":          latin1,
		"UTF-16":           utf16,
	} {
		got := mustVerify(t, Request{WorkDir: plantSkill(t, saved)})
		if !reflect.DeepEqual(Wire(got.Violations), Wire(want.Violations)) || len(got.Warnings) > 0 || got.Checked != want.Checked {
			t.Fatalf("%s gives %+v, want %+v", name, got, want)
		}
		text, span := source.Decode("", []byte(saved)).Text, got.Violations[2].Span
		if marked := string(text[span.Start:span.End]); marked != "Step 1 is done" && name != "CR" {
			t.Errorf("%s marks %q", name, marked)
		}
	}
}

func TestVerdictIsTheSameFromAnyFolder(t *testing.T) {
	top := plantSkill(t, sampleSkill)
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
	top := plantSkill(t, sampleSkill)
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
		if _, err := Verify(t.Context(), Request{WorkDir: plantSkill(t, skill)}); err == nil || !strings.Contains(err.Error(), "limit") {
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
		if p.Refused != nil {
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

func BenchmarkVerify(b *testing.B) {
	for _, sections := range []int{1000, 10000} {
		var skill strings.Builder
		for i := range sections {
			fmt.Fprintf(&skill, "### Step %d: Phase %[1]d\n**Label %[1]d**: see § Step %[1]d, § Gone %[1]d, and emit `Step %[1]d done`.\n\n", i)
		}
		request := Request{WorkDir: plantSkill(b, skill.String())}
		b.Run(fmt.Sprint(sections), func(b *testing.B) {
			for b.Loop() {
				mustVerify(b, request)
			}
		})
	}
}
