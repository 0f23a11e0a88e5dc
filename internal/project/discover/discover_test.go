package discover_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

// caseless finds a lower-case file by any spelling, as macOS and Windows do.
type caseless struct{ repo.Storage }

func (c caseless) Stat(name string) (fs.FileInfo, error) {
	return c.Storage.Stat(strings.ToLower(name))
}

func (c caseless) ReadDir(name string) ([]fs.DirEntry, error) {
	return c.Storage.ReadDir(strings.ToLower(name))
}

func TestFileThatGitSpellsDifferentlyIsRead(t *testing.T) {
	onDisk, err := repo.Open(t.Context(), testkit.Folder(t, testkit.Files{"src/main.js": ""}), false)
	if err != nil {
		t.Fatal(err)
	}
	defer onDisk.Close()
	workspace := project.NewWorkspace(repo.New(t.Context(), onDisk.Top, nil, caseless{onDisk.Storage}))
	files, err := discover.ForScan.Among(workspace, ".", []string{"Src/Main.js", "Src/deleted.js"})
	if err != nil || !slices.Equal(files, []string{"Src/Main.js"}) {
		t.Errorf("got %q and %v", files, err)
	}
}
