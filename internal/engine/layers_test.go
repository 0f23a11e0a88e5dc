package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/testkit"
)

// layers are the folders of internal. A package imports only from its own row and those above it.
var layers = [][]string{
	{"source", "text", "parallel", "rule", "testkit"},
	{"git", "repo", "config"},
	{"annotation", "markdown", "attach", "corpus", "project"},
	{"resolve", "check"},
	{"edit", "history", "fix", "refmap", "skills", "mention", "rename", "cite"},
	{"engine"},
	{"report"},
	{"cli", "gohost", "serve"},
}

// @ref LLP 0001#layers [tests]: a package imports only from its own layer and those above it
func TestImportsRunOneWay(t *testing.T) {
	const internal = "github.com/refcheck/ref-check/internal/"
	layerOf := func(path string) int {
		folder, _, _ := strings.Cut(strings.TrimPrefix(path, internal), "/")
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
	}
	listing := testkit.Run(t, "..", "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, internal) && layerOf(imported) > layerOf(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
