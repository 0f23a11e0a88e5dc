package tracker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/internal/tracker"
)

// standIn puts a shell script on the path as bd, for behaviour that the bd under test does not have.
func standIn(t *testing.T, script string, files testkit.Files) *tracker.Tracker {
	testkit.Need(t, "sh")
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "bd"), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	repository, err := repo.Open(t.Context(), testkit.Folder(t, files), false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repository.Close)
	return tracker.New(repository, ".")
}

func TestWrappedAndPartialAnswers(t *testing.T) {
	issues := standIn(t, `[ "$1" = show ] && echo '{"schema_version":1,"data":[{"id":"p-routed","status":"closed"}]}' || echo '{"data":[]}'`,
		testkit.Files{".beads/config.yaml": ""})
	issues.Prepare("p-routed", "p-none")
	for id, want := range map[string]tracker.State{"p-routed": tracker.Closed, "p-none": tracker.Missing} {
		if got, err := issues.State(id); got != want || err != nil {
			t.Errorf("%s is %v (%v), want %v", id, got, err, want)
		}
	}
}

func TestWhatCannotBeKnownSaysWhy(t *testing.T) {
	defer func(timeout time.Duration) { tracker.Timeout = timeout }(tracker.Timeout)
	for _, test := range []struct {
		script, file, want string
		timeout            time.Duration
	}{
		{"exec sleep 60", "config.yaml", "did not answer in time", 50 * time.Millisecond},
		{"echo nonsense", "config.yaml", "did not answer with issues in JSON", time.Minute},
		{"exit 1", "issues.jsonl", ".beads/issues.jsonl:1 is not an issue", time.Minute},
	} {
		tracker.Timeout = test.timeout
		_, err := standIn(t, test.script, testkit.Files{".beads/" + test.file: "<<<<<<< HEAD\n"}).State("p-a")
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with a bd that does %q: %v, want %q", test.script, err, test.want)
		}
	}
}
