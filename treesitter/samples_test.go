//go:build cgo

package treesitter

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// An expectation is want(ATTACHMENT NAME). For a construct, its kind stands for the attachment.
var expectation = regexp.MustCompile(`@ref .*?want\((.*?)\)`)

// readSamples returns the samples that have no syntax error.
func readSamples(tb testing.TB) []*source.File {
	tb.Helper()
	return readFiles(tb, "testdata/*.*")
}

func readFiles(tb testing.TB, pattern string) []*source.File {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no samples: %v", err)
	}
	var files []*source.File
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, source.Decode(filepath.Base(path), text))
	}
	return files
}

func describe(binding attach.Binding) string {
	switch {
	case binding.Attachment == attach.ToConstruct:
		return binding.Construct.String()
	case binding.Construct != nil:
		return string(binding.Attachment) + " " + binding.Construct.Name
	}
	return string(binding.Attachment)
}

func checkExpectations(t *testing.T, file *source.File) {
	t.Helper()
	binder := attach.NewBinder(Backend(file), file)
	defer binder.Close()
	matches := expectation.FindAllSubmatchIndex(file.Text, -1)
	if len(matches) == 0 {
		t.Fatal("the sample expects nothing")
	}
	for _, match := range matches {
		if got, want := describe(binder.Bind(match[0])), string(file.Text[match[2]:match[3]]); got != want {
			t.Errorf("%s:%d: got %q, want %q", file.Path, file.Line(match[0]), got, want)
		}
	}
}

func TestSamples(t *testing.T) {
	for _, file := range append(readSamples(t), readFiles(t, "testdata/errors/*")...) {
		t.Run(file.Path, func(t *testing.T) {
			t.Parallel()
			checkExpectations(t, file)
			if t.Failed() {
				return
			}
			for name, change := range map[string][2]string{"CRLF": {"\n", "\r\n"}, "Latin-1": {"@ref ", "@ref \xe9\xff\x00 "}} {
				text := bytes.ReplaceAll(file.Text, []byte(change[0]), []byte(change[1]))
				t.Run(name, func(t *testing.T) { checkExpectations(t, &source.File{Path: file.Path, Text: text}) })
			}
		})
	}
}

func TestOnlyTheErrorSamplesHaveErrors(t *testing.T) {
	for pattern, want := range map[string]bool{"testdata/*.*": true, "testdata/errors/*": false} {
		for _, file := range readFiles(t, pattern) {
			if got := parsesCleanly(file); got != want {
				t.Errorf("%s parses cleanly: %v, want %v", file.Path, got, want)
			}
		}
	}
}

func TestEveryLanguageHasASample(t *testing.T) {
	sampled := map[*grammar]bool{}
	for _, file := range readSamples(t) {
		sampled[grammarOf(file)] = true
	}
	for _, known := range languages {
		if !sampled[known.grammar()] {
			t.Errorf("testdata has no sample of %s", known.grammar().Name)
		}
	}
}
