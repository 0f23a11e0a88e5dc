package check_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "100") }

func open(t *testing.T, files testkit.Files) *project.Workspace {
	workspace, _, err := project.Open(t.Context(), testkit.Folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(workspace.Close)
	return workspace
}

func TestFileThatVanishesIsAbsent(t *testing.T) {
	workspace := open(t, testkit.Files{"a.txt": annotation.Tag + " LLP 9", "b.txt": annotation.Tag + " LLP 9"})
	if !workspace.Has("a.txt") || os.Remove(filepath.Join(workspace.Top, "a.txt")) != nil {
		t.Fatal("the file was not listed and then removed")
	}
	checker := check.New(workspace, check.Options{})
	result, err := checker.Scan([]string{"."})
	if err != nil || len(result.Unreadable) > 0 || len(result.Findings) != 1 || result.Findings[0].File != "b.txt" {
		t.Errorf("got %+v and %v", result, err)
	}
}

// @ref LLP 0002#the-screen [tests]: a check that parses what it must finds what a full parse does
func TestFastPathFindsWhatBindingEverythingDoes(t *testing.T) {
	workspace := open(t, testkit.Files{"llp/0001-a.md": "# A\n"})
	samples, err := filepath.Glob("../../treesitter/testdata/*.*")
	if err != nil || len(samples) == 0 {
		t.Fatal("no samples", err)
	}
	samples = append(samples, "../attach/goast/testdata/sample.go")
	backends := []attach.Backend{goast.Backend, treesitter.Backend}
	findings := func(t *rapid.T, name, text string, bind func(*check.Reference) bool) []*check.Finding {
		checker := check.New(workspace, check.Options{Backends: backends, Bind: bind})
		result, err := checker.File(&source.File{Path: name, Text: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		if result == nil {
			return nil
		}
		return result.Findings
	}
	rapid.Check(t, func(t *rapid.T) {
		sample := rapid.SampledFrom(samples).Draw(t, "sample")
		text, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		var edited strings.Builder
		for line := range strings.Lines(string(text)) {
			if before, after, annotated := strings.Cut(line, annotation.Tag); annotated {
				// Most lose their annotation, so that the rest decide how much is parsed.
				tag := rapid.SampledFrom([]string{"", "", "", "", annotation.Tag + " LLP 1:", annotation.Tag + " LLP 1:", annotation.Tag + " LLP 9:"}).Draw(t, "tag")
				line = before + tag + after + rapid.SampledFrom([]string{"", "", "\n"}).Draw(t, "gap")
			}
			edited.WriteString(line)
		}
		name := filepath.Base(sample)
		if fast, full := findings(t, name, edited.String(), nil), findings(t, name, edited.String(), check.BindAll); !reflect.DeepEqual(fast, full) {
			t.Fatalf("the fast path finds\n%+v\nand the full one\n%+v\nin\n%s", fast, full, &edited)
		}
	})
}
