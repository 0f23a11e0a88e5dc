package goast_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "100") }

var expectation = regexp.MustCompile(`@ref want\((.*?)\)`)

func sample(t *testing.T) []byte {
	text, err := os.ReadFile("testdata/sample.go")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// eachBinding binds every expectation in text.
func eachBinding(text []byte, visit func(file *source.File, offset int, binding attach.Binding, want string)) {
	file := &source.File{Path: "sample.go", Text: text}
	binder := attach.NewBinder(goast.Backend(file), file)
	defer binder.Close()
	for _, match := range expectation.FindAllSubmatchIndex(text, -1) {
		visit(file, match[0], binder.Bind(match[0]), string(text[match[2]:match[3]]))
	}
}

func TestBindings(t *testing.T) {
	for _, text := range [][]byte{sample(t), bytes.ReplaceAll(sample(t), []byte("\n"), []byte("\r\n"))} {
		eachBinding(text, func(file *source.File, offset int, binding attach.Binding, want string) {
			words := []string{string(binding.Attachment), "-", string(binding.Cause)}
			if binding.Construct != nil {
				words[1] = binding.Construct.Name
			}
			if binding.Intended != nil {
				words = append(words, binding.Intended.Name)
			}
			if got := strings.TrimSpace(strings.Join(words, " ")); got != want {
				t.Errorf("line %d: got %q, want %q", file.Line(offset), got, want)
			}
		})
	}
}

func TestSyntaxErrorInventsNothing(t *testing.T) {
	damaged := bytes.Replace(sample(t), []byte("const limit = 1\n\t}"), []byte("const limit = 1"), 1)
	bound := 0
	eachBinding(damaged, func(file *source.File, offset int, binding attach.Binding, _ string) {
		if binding.Attachment == attach.Orphan || binding.Attachment == attach.InString {
			t.Errorf("line %d is called %s", file.Line(offset), binding.Attachment)
		}
		if binding.Attachment == attach.ToConstruct {
			bound++
		}
	})
	if bound < 10 {
		t.Errorf("only %d annotations kept their construct", bound)
	}
}

func TestScreenPassesNoOrphan(t *testing.T) {
	lines := strings.SplitAfter(string(sample(t)), "\n")
	insertions := rapid.SampledFrom([]string{"\n", "// @ref want()\n", "/* @ref want() */\n", "/*\n// @ref want()\nwords\n*/\n", "/**/ // @ref want()\n"})
	rapid.Check(t, func(t *rapid.T) {
		edited := slices.Clone(lines)
		for range 6 {
			edited = slices.Insert(edited, rapid.IntRange(0, len(edited)).Draw(t, "line"), insertions.Draw(t, "text"))
		}
		eachBinding([]byte(strings.Join(edited, "")), func(file *source.File, offset int, binding attach.Binding, _ string) {
			if binding.Attachment == attach.Orphan && attach.NewScreen(goast.Backend(file), file).Passes(offset) {
				t.Fatalf("the screen passes the orphan on line %d of\n%s", file.Line(offset), file.Text)
			}
		})
	})
}

func TestOutline(t *testing.T) {
	file := &source.File{Path: "sample.go", Text: sample(t)}
	var names []string
	for _, construct := range attach.Outline(goast.Backend(file), file) {
		names = append(names, construct.Name)
	}
	want := []string{"Pair", "Pair.Key", "Pair.Inner", "Pair.Inner.depth", "Pair.Stringer", "Empty", "table", "Pair.Swap"}
	if !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
