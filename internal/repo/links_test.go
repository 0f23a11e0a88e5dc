package repo_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/refcheck/ref-check/internal/repo"
)

func TestRealName(t *testing.T) {
	top := t.TempDir()
	if err := os.MkdirAll(filepath.Join(top, "docs", "llp", "current"), 0o755); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{
		"llp": "docs/llp", "current": "llp/current", "docs/llp/current/a.md": "../a.md",
		"loop": "loop", "out": "../elsewhere", "absolute": filepath.Join(top, "docs"),
	} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(top, link)); err != nil {
			t.Fatal(err)
		}
	}
	repository, err := repo.Open(t.Context(), top, false)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	for name, want := range map[string]string{
		"": "", ".": ".", "docs/llp": "docs/llp", "llp/new.md": "docs/llp/new.md", "current/a.md": "docs/llp/a.md",
		"loop/a.md": "loop/a.md", "out/a.md": "out/a.md", "absolute/llp": "absolute/llp", "../a.md": "../a.md",
	} {
		if got := repository.RealName(name); got != want {
			t.Errorf("RealName(%q) = %q, want %q", name, got, want)
		}
	}
}
