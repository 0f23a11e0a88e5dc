package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/testkit"
)

// The settings are those that the manual gives.
func TestNeovim(t *testing.T) {
	nvim := testkit.Need(t, "nvim")
	const citer = "\uFEFF/* 😀 */ // " + annotation.Tag + " LLP 42#%s\r\nfunction rotate() {}\r\n"
	dir := testkit.Repository(t, testkit.Files{
		"llp/0042-tokens.md": "# LLP 0042: Tokens\n\n## Rotation\n\nHourly.\n\n## Storage\n",
		"store.js":           fmt.Sprintf(citer, "rotation"),
	})
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	settings, script := filepath.Join(here, "../../editors/neovim/ref-check.lua"), filepath.Join(here, "testdata/neovim.lua")
	got := testkit.Run(t, dir, nvim, "--clean", "--headless", "-n", "-u", settings, "-l", script)
	want := `diagnostic store.js 1 missing-anchor
reference store.js 1
hover **LLP 0042: Tokens › Rotation**||> Hourly.
definition ## Rotation
diagnostic store.js 1 missing-anchor
completion key-renewal
completion storage
lens store.js
diagnostic store.js 1 missing-document`
	if got != want {
		t.Errorf("Neovim showed\n%s\nwant\n%s", got, want)
	}
	if saved, _ := os.ReadFile(filepath.Join(dir, "store.js")); string(saved) != fmt.Sprintf(citer, "key-renewal") {
		t.Errorf("after a rename, the citer is %q", saved)
	}
}
