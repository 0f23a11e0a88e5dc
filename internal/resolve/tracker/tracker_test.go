package tracker_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve/tracker"
	"github.com/refcheck/ref-check/internal/testkit"
)

const export = `{"id":"p-old","status":"open"}` + "\n"

// standIn puts a shell script on the path as bd, and returns a file that it creates when it is started.
func standIn(t *testing.T, script string) (started string) {
	testkit.Need(t, "sh")
	bin := t.TempDir()
	started = filepath.Join(bin, "started")
	if err := os.WriteFile(filepath.Join(bin, "bd"), []byte("#!/bin/sh\n: >'"+started+"'\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	return started
}

// expect looks up each id in a folder's tracker. It wants "open", "closed", "missing", or a part of the reason why that is unknown.
func expect(t *testing.T, dir string, wants map[string]string) {
	t.Helper()
	_, err := os.Stat(filepath.Join(dir, ".git"))
	repository, err := repo.Open(t.Context(), dir, err == nil)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	issues := tracker.New(repository, ".")
	issues.Prepare(slices.Sorted(maps.Keys(wants))...)
	for id, want := range wants {
		state, err := issues.State(id)
		got := [...]string{tracker.Missing: "missing", tracker.Open: "open", tracker.Closed: "closed"}[state]
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s is %s (%v), want %s", id, got, err, want)
		}
	}
}

func TestWrappedAndPartialAnswers(t *testing.T) {
	standIn(t, `[ "$1" = show ] && echo '{"schema_version":1,"data":[{"id":"p-gate","status":"closed"}]}' || echo '{"data":[]}'`)
	expect(t, testkit.Folder(t, testkit.Files{".beads/embeddeddolt/p/data": ""}), map[string]string{"p-gate": "closed", "p-none": "missing"})
}

func TestWhatCannotBeKnownSaysWhy(t *testing.T) {
	defer func(timeout time.Duration) { tracker.Timeout = timeout }(tracker.Timeout)
	for _, test := range []struct {
		script, file, want string
		timeout            time.Duration
	}{
		{"exec sleep 60", "README", "did not answer in time", 50 * time.Millisecond},
		{"echo nonsense", "README", "did not answer with issues in JSON", time.Minute},
		{"exit 1", "issues.jsonl", ".beads/issues.jsonl:1 is not an issue", time.Minute},
		{"exit 1", "metadata.json", ".beads/metadata.json is not valid", time.Minute},
	} {
		tracker.Timeout = test.timeout
		standIn(t, test.script)
		expect(t, testkit.Folder(t, testkit.Files{".beads/beads.db": "", ".beads/" + test.file: "<<<<<<< HEAD\n"}), map[string]string{"p-a": test.want})
	}
}

func TestATrackerOnAServerIsNotAsked(t *testing.T) {
	started := standIn(t, "echo []")
	for _, file := range [][2]string{
		{"metadata.json", `{"dolt_mode":"server"}`},
		{"metadata.json", `{"Dolt_Mode":"Proxied-Server"}`},
		{"metadata.json", `{"dolt_mode":"embedded","dolt_server_host":"db.invalid"}`},
		{"metadata.json", `{"backend":"postgres"}`},
		{"config.json", `{"dolt_server_socket":"db.sock"}`},
		{"config.yaml", "dolt:\n  shared-server: true\n"},
		{"config.local.yaml", "dolt.mode: server\n"},
		{".env", "BEADS_DOLT_SERVER_MODE=1\n"},
	} {
		dir := testkit.Folder(t, testkit.Files{".beads/" + file[0]: file[1], ".beads/embeddeddolt/p/data": "", ".beads/issues.jsonl": export})
		expect(t, dir, map[string]string{"p-old": "on a server"})
	}
	if _, err := os.Stat(started); err == nil {
		t.Error("bd was started")
	}
}

func TestBdSeesOnlyACopyOfTheDatabase(t *testing.T) {
	seen := filepath.Join(t.TempDir(), "seen")
	standIn(t, "{ find . -type f | sort; env | grep -c collector; pwd; } >'"+seen+"'; echo []")
	t.Setenv("BD_OTEL_METRICS_URL", "collector")
	dir := testkit.Folder(t, testkit.Files{
		".beads/embeddeddolt/p/data": "", ".beads/.env": "A=1\n", ".beads/hooks/on_close": "", ".beads/routes.jsonl": "", ".beads/dolt-server.port": "",
	})
	expect(t, dir, map[string]string{"p-a": "routes.jsonl"})
	text, _ := os.ReadFile(seen)
	copied, ok := strings.CutPrefix(string(text), "./.beads/config.yaml\n./.beads/embeddeddolt/p/data\n./.beads/metadata.json\n0\n")
	if _, err := os.Stat(strings.TrimSpace(copied)); !ok || err == nil {
		t.Errorf("bd saw too much, or the copy was left behind:\n%s", text)
	}
}

func TestOnlyACurrentExportProvesAnIssueMissing(t *testing.T) {
	t.Setenv("PATH", "")
	for _, test := range []struct{ file, text, want string }{
		{"metadata.json", `{"database":"beads.db"}`, "missing"},
		{"metadata.json", `{"backend":"dolt"}`, "does not keep that file current"},
		{"dolt/p/data", "", "does not keep that file current"},
		{"config.yaml", "sync-branch: issues\n", "a branch of its own"},
		{"beads.db", "", "has changed since that file was written, and bd is not installed"},
	} {
		dir := testkit.Folder(t, testkit.Files{".beads/issues.jsonl": export, ".beads/" + test.file: test.text})
		if err := os.Chtimes(filepath.Join(dir, ".beads", "issues.jsonl"), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
		expect(t, dir, map[string]string{"p-old": "open", "p-new": test.want})
	}
}

func TestATrackerElsewhere(t *testing.T) {
	elsewhere := filepath.Join(testkit.Folder(t, testkit.Files{"shared/issues.jsonl": export}), "shared")
	wants := map[string]string{"p-old": "open", "p-new": "missing"}
	expect(t, testkit.Repository(t, testkit.Files{".beads/redirect": elsewhere, ".beads/.gitignore": "redirect"}), wants)
	expect(t, testkit.Repository(t, testkit.Files{".beads/redirect": "# moved\nother\n", "other/issues.jsonl": export}), wants)
	expect(t, testkit.Repository(t, testkit.Files{".beads/redirect": elsewhere}), map[string]string{"p-old": "leads out of the repository"})

	t.Setenv("PATH", "")
	t.Setenv("BEADS_DIR", elsewhere)
	expect(t, testkit.Folder(t, testkit.Files{".beads/issues.jsonl": `{"id":"p-new"}`}), wants)
}

func TestRealBd(t *testing.T) {
	testkit.Need(t, "bd")
	current := testkit.Need(t, "bd-current")
	t.Setenv("BEADS_NO_DAEMON", "1")
	dir := testkit.Repository(t, nil)
	testkit.Run(t, dir, "bd", "init", "--prefix", "p", "--quiet")
	testkit.Run(t, dir, "bd", "create", "exported", "--id", "p-old")
	testkit.Run(t, dir, "bd", "--no-auto-flush", "create", "not exported", "--id", "p-new")
	worktree := filepath.Join(testkit.Folder(t, nil), "other")
	testkit.Git(t, dir, "worktree", "add", "-q", worktree)
	expect(t, worktree, map[string]string{"p-old": "open", "p-new": "open", "p-none": "missing"})

	// A bd that wants a server for every database is kept from looking for one.
	standIn(t, "exec '"+current+`' "$@"`)
	expect(t, dir, map[string]string{"p-old": "open", "p-new": "no longer reads an SQLite database"})
	expect(t, testkit.Folder(t, testkit.Files{".beads/embeddeddolt/p/data": ""}), map[string]string{"p-a": "bd"})
}
