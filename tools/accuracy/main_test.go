//go:build cgo

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMeasure(t *testing.T) {
	for _, program := range []string{"ctags", "python3"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"a.go": "package a\n\ntype T struct {\n\tx, y int\n\tz int\n}\n\nfunc (T) Run() {}\n",
		// The assignment shares its line with an "if", which is what a comment above would be about.
		"a.py":      "class A:\n    def run(self):\n        if self: n = 1\n",
		"a.c":       "int a; typedef struct { int b; } c;\n\nvoid run(void) {}\n",
		"broken.py": "def (\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var disagreements strings.Builder
	scores, err := measure(t.Context(), []string{folder}, &disagreements)
	if err != nil {
		t.Fatal(err)
	}
	const want = `| C | 1 | 100.00% | 0.00% | 0.00% | 100.00% |
| Go | 3 | 100.00% | 0.00% | 0.00% | 100.00% |
| Python | 3 | 66.67% | 33.33% | 0.00% | 100.00% |
`
	if got := table(scores); !strings.HasSuffix(got, "|\n"+want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, want := disagreements.String(), filepath.Join(folder, "a.py")+":3: statement, for \"n\" in \"run\"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHasName(t *testing.T) {
	for _, test := range []struct {
		name string
		want declaration
		same bool
	}{
		{"db.Table.get", declaration{Name: "get", Scope: "db::Table"}, true},
		{"get", declaration{Name: "get", Scope: "db", ScopeKind: "package"}, true},
		{"get", declaration{Name: "get", Scope: "Table"}, false},
		{"Table.forget", declaration{Name: "get", Scope: "Table"}, false},
	} {
		if got := hasName(test.name, test.want); got != test.same {
			t.Errorf("%s for %+v: got %v", test.name, test.want, got)
		}
	}
}
