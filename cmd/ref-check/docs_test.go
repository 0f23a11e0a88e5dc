package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")

// TestDocsShowRealOutput runs the commands of every console block. Those of the manual run in a copy
// of the demo project, and those of the README in a folder that holds it as testdata/demo.
func TestDocsShowRealOutput(t *testing.T) {
	if !treesitter.Available {
		t.Skip("the demo has TypeScript")
	}
	testkit.Need(t, "sh")
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages", err)
	}
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			actual := consoleBlock.ReplaceAllStringFunc(string(text), func(block string) string {
				replayed := replay(t, block, filepath.Base(page) == "README.md")
				if replayed != block && !*update {
					t.Errorf("the page shows\n%s\nbut the commands print\n%s", block, replayed)
				}
				return replayed
			})
			if *update {
				testkit.Files{filepath.Base(page): actual}.Write(t, filepath.Dir(page))
			}
		})
	}
}

func replay(t *testing.T, block string, fromTop bool) string {
	dir := testkit.Folder(t, nil)
	demo := filepath.Join(dir, "testdata", "demo")
	if err := os.CopyFS(demo, os.DirFS("../../testdata/demo")); err != nil {
		t.Fatal(err)
	}
	if !fromTop {
		dir = demo
	}
	var replayed strings.Builder
	for line := range strings.Lines(block) {
		if folder, ok := strings.CutPrefix(line, "$ cd "); ok && !strings.Contains(folder, " ") {
			dir = filepath.Join(dir, strings.TrimSpace(folder))
			replayed.WriteString(line)
		} else if command, ok := strings.CutPrefix(line, "$ "); ok {
			shell := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(command, "go run ./cmd/ref-check", "ref-check", 1))
			shell.Dir, shell.Env = dir, append(os.Environ(), testkit.GitEnv...)
			output, _ := shell.CombinedOutput() // the demo has findings
			replayed.WriteString(line + string(output))
		}
	}
	return "```console\n" + replayed.String() + "```"
}
