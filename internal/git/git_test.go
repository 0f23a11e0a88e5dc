package git_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/testkit"
)

func open(t *testing.T, dir string) *git.WorkTree {
	workTree := git.Open(t.Context(), dir)
	t.Cleanup(workTree.Close)
	return workTree
}

func TestReaches(t *testing.T) {
	dir := testkit.Repository(t, nil)
	wants := map[git.ObjectID]bool{}
	commit := func(message string, reached bool) {
		testkit.Git(t, dir, "checkout", "-q", "--detach", "main")
		testkit.Git(t, dir, "commit", "-q", "--allow-empty", "-m", message)
		wants[git.ObjectID(testkit.Git(t, dir, "rev-parse", "HEAD"))] = reached
	}
	for ref, reached := range map[string]bool{
		"refs/heads/other": true, "refs/tags/v1": true, "refs/remotes/origin/x": true, "refs/stash": false, "refs/original/x": false,
	} {
		commit(ref, reached)
		testkit.Git(t, dir, "update-ref", ref, "HEAD")
	}
	commit("abandoned", false)
	commit("detached", true)
	workTree := open(t, dir)
	for id, want := range wants {
		if got, err := workTree.Reaches(id); got != want || err != nil {
			t.Errorf("%q: %v (%v), want %v", testkit.Git(t, dir, "show", "-s", "--format=%s", string(id)), got, err, want)
		}
	}
}

func TestWhatWasListedNeedsNoProcess(t *testing.T) {
	workTree := open(t, testkit.Repository(t, testkit.Files{"docs.md": "", "docs/a.md": ""}))
	if _, err := workTree.Files("."); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	if ignored, err := workTree.Ignores("docs/a.md"); ignored || err != nil {
		t.Errorf("a listed file: %v, %v", ignored, err)
	}
	if hasFiles, err := workTree.HasFiles("docs"); !hasFiles || err != nil {
		t.Errorf("its folder: %v, %v", hasFiles, err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	workTree := git.Open(ctx, testkit.Repository(t, nil))
	defer workTree.Close()
	cancel()
	_, listErr := workTree.Files(".")
	_, readErr := workTree.Objects.Read("HEAD")
	if !errors.Is(listErr, context.Canceled) || !errors.Is(readErr, context.Canceled) {
		t.Errorf("listing: %v; reading: %v", listErr, readErr)
	}
}

// use makes an installed program the git of this test.
func use(t *testing.T, program string) {
	bin := t.TempDir()
	if err := os.Symlink(testkit.Need(t, program), filepath.Join(bin, "git")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
}

func TestTooOld(t *testing.T) {
	workTree := open(t, testkit.Repository(t, nil))
	use(t, "git-2.14")
	_, err := workTree.Files(".")
	if err == nil || !strings.Contains(err.Error(), "git 2.14 is too old") || workTree.TooOld() == nil {
		t.Errorf("got %v, and then %v", err, workTree.TooOld())
	}
}

func TestHistoryWithAnOldGit(t *testing.T) {
	dir := testkit.Repository(t, testkit.Files{"a.md": "# A\n"})
	testkit.Git(t, dir, "mv", "a.md", "b.md")
	testkit.Git(t, dir, "commit", "-qm", "move")
	use(t, "git-2.18")
	workTree := open(t, dir)
	head, err := workTree.ForkPoint("main")
	if err != nil {
		t.Fatal(err)
	}
	if renames, err := workTree.Renames(head); err != nil || len(renames) != 1 || renames[0].To != "b.md" {
		t.Errorf("renames: %v, %v", renames, err)
	}
	if reached, err := workTree.Reaches(head); !reached || err != nil {
		t.Errorf("HEAD is reached: %v, %v", reached, err)
	}
	if staged, err := workTree.Staged(); len(staged) != 1 || err != nil {
		t.Errorf("staged: %v, %v", staged, err)
	}
}
