package validate_test

import (
	"crypto/sha1"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refcheck/ref-check/internal/cite/validate"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/testkit"
)

func outcomes(t testing.TB, dir, memoryDir string, cited ...validate.Query) []validate.Answer {
	t.Helper()
	workspace, names, err := project.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	verdict, err := validate.Validate(workspace, names[0], memoryDir, cited)
	if err != nil {
		t.Fatal(err)
	}
	return verdict.Resolved
}

// expect validates each target as one class. A wanted status may be followed by a part of the cause.
func expect(t *testing.T, dir, memoryDir string, class validate.Class, wants map[string]string) {
	t.Helper()
	var cited []validate.Query
	for target := range wants {
		cited = append(cited, validate.Query{Class: class, Target: target})
	}
	for _, outcome := range outcomes(t, dir, memoryDir, cited...) {
		status, cause, _ := strings.Cut(wants[outcome.Target], " ")
		if string(outcome.Status) != status || !strings.Contains(outcome.Evidence.Cause, cause) {
			t.Errorf("%q is %s (%s), want %s", outcome.Target, outcome.Status, outcome.Evidence.Cause, wants[outcome.Target])
		}
	}
}

// blobStartingWith finds contents whose object name has a given prefix.
func blobStartingWith(prefix string) string {
	for i := 0; ; i++ {
		text := fmt.Sprint(i)
		if strings.HasPrefix(fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(text), text))), prefix) {
			return text
		}
	}
}

func TestCommits(t *testing.T) {
	dir := testkit.Repository(t, testkit.Files{"a.txt": "a"})
	first := testkit.Git(t, dir, "rev-parse", "HEAD")
	testkit.Files{"twin.txt": blobStartingWith(first[:4])}.Write(t, dir)
	testkit.Git(t, dir, "add", "-A")
	testkit.Git(t, dir, "commit", "-qm", "second")
	testkit.Git(t, dir, "branch", "deadbeef")
	testkit.Git(t, dir, "tag", "-am", "tag", "v1")
	object := func(name string) string { return testkit.Git(t, dir, "rev-parse", name) }
	expect(t, dir, "", validate.CommitSHA, map[string]string{
		first:                      "RESOLVED",
		strings.ToUpper(first[:9]): "RESOLVED",
		first[:4]:                  "NOT_FOUND ambiguous",
		object("HEAD:a.txt"):       "NOT_FOUND blob",
		object("HEAD^{tree}"):      "NOT_FOUND tree",
		object("v1"):               "NOT_FOUND tag",
		"deadbeef":                 "NOT_FOUND does not exist",
		"HEAD":                     "NOT_FOUND hexadecimal",
		first + "^":                "NOT_FOUND hexadecimal",
	})

	shallow := testkit.Folder(t, nil)
	testkit.Git(t, shallow, "clone", "-q", "--depth=1", "file://"+dir, ".")
	expect(t, shallow, "", validate.CommitSHA, map[string]string{object("HEAD"): "RESOLVED", first: "NOT_FOUND shallow"})

	t.Setenv("PATH", "")
	expect(t, dir, "", validate.CommitSHA, map[string]string{first: "NOT_FOUND cannot run git"})
}

func TestMemories(t *testing.T) {
	dir := testkit.Repository(t, nil)
	worktree := filepath.Join(testkit.Folder(t, nil), "added")
	testkit.Git(t, dir, "worktree", "add", "-q", worktree)
	memories := "projects/" + regexp.MustCompile(`\W|_`).ReplaceAllString(dir, "-") + "/memory/"
	home := testkit.Folder(t, testkit.Files{".claude/" + memories + "voice.md": "", ".claude/" + memories + "../secret.md": ""})
	memoryDir := filepath.Join(home, ".claude", memories)
	if err := os.Symlink("../secret.md", filepath.Join(memoryDir, "link.md")); err != nil {
		t.Skip(err)
	}
	wants := map[string]string{
		"voice": "RESOLVED", "voice.md": "RESOLVED", "memory/voice": "RESOLVED", "memory/voice.md": "RESOLVED",
		"other": "NOT_FOUND no such file", "": "NOT_FOUND", "memory/": "NOT_FOUND",
		"../secret": "NOT_FOUND leads out", "link": "NOT_FOUND leads out", filepath.Join(memoryDir, "../secret.md"): "NOT_FOUND leads out",
	}
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	expect(t, worktree, "", validate.MemoryBinding, wants)

	t.Setenv("HOME", dir)
	expect(t, dir, "", validate.MemoryBinding, map[string]string{"voice": "NOT_FOUND cannot read"})
	expect(t, dir, memoryDir, validate.MemoryBinding, wants)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	expect(t, dir, "", validate.MemoryBinding, wants)
}

// withTracker gives a repository a real database with an open issue and a closed one.
func withTracker(t testing.TB, dir string) {
	testkit.Need(t, "bd")
	t.Setenv("BEADS_NO_DAEMON", "1")
	testkit.Run(t, dir, "bd", "init", "--prefix", "proj", "--quiet")
	testkit.Run(t, dir, "bd", "create", "open", "--id", "proj-a1b2")
	testkit.Run(t, dir, "bd", "create", "closed", "--id", "proj-a1b3")
	testkit.Run(t, dir, "bd", "close", "proj-a1b3")
}

func TestIssuesWithRealBd(t *testing.T) {
	dir := testkit.Repository(t, nil)
	withTracker(t, dir)
	wants := map[string]string{
		"proj-a1b2": "RESOLVED", "proj-a1b3": "STALE",
		"proj-1b2": "NOT_FOUND does not exist", "proj-a1b": "NOT_FOUND does not exist", "proj-none": "NOT_FOUND does not exist",
	}
	expect(t, dir, "", validate.IssueID, wants)

	// What bd has not exported yet is known only to bd.
	testkit.Run(t, dir, "bd", "--no-auto-flush", "create", "new", "--id", "proj-new")
	wants["proj-new"] = "RESOLVED"
	expect(t, dir, "", validate.IssueID, wants)
	expect(t, dir, "", validate.IssueID, map[string]string{"proj-1b2": "NOT_FOUND does not exist"})

	// A fresh clone has the export and no database.
	clone := testkit.Repository(t, testkit.Files{".beads/issues.jsonl": `{"id":"proj-a1b3","status":"closed"}`})
	expect(t, clone, "", validate.IssueID, map[string]string{"proj-a1b3": "STALE", "proj-none": "NOT_FOUND does not exist"})
	empty := testkit.Repository(t, testkit.Files{".beads/README": ""})
	expect(t, empty, "", validate.IssueID, map[string]string{"proj-a1b3": "NOT_FOUND no beads database"})
}

func BenchmarkHundredMixed(b *testing.B) {
	files := testkit.Files{"memory/voice.md": "", "docs/adr/0017-a.md": "# A\n\n## 2.4 B\n\nAnd §3.1.\n"}
	for i := range 20 {
		files[fmt.Sprintf("src/%d/a.go", i)] = ""
	}
	dir := testkit.Repository(b, files)
	head := testkit.Git(b, dir, "rev-parse", "HEAD")
	var cited []validate.Query
	for i := range 20 {
		cited = append(cited,
			validate.Query{Class: validate.FilePath, Target: fmt.Sprintf("src/%d/a.go", i*2)},
			validate.Query{Class: validate.CommitSHA, Target: head[i%2 : 7+i]},
			validate.Query{Class: validate.IssueID, Target: fmt.Sprintf("proj-a1b%d", i%5)},
			validate.Query{Class: validate.ADRAnchor, Target: fmt.Sprintf("ADR-017 §%d.%d", 2+i%2, i%5)},
			validate.Query{Class: validate.MemoryBinding, Target: "voice"})
	}
	measure := func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			start := time.Now()
			outcomes(b, dir, filepath.Join(dir, "memory"), cited...)
			times = append(times, time.Since(start))
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	}
	b.Run("export", func(b *testing.B) {
		testkit.Files{".beads/issues.jsonl": `{"id":"proj-a1b2","status":"open"}`}.Write(b, dir)
		b.Setenv("PATH", filepath.Dir(testkit.Need(b, "git")))
		measure(b)
		if err := os.RemoveAll(filepath.Join(dir, ".beads")); err != nil {
			b.Fatal(err)
		}
	})
	withTracker(b, dir)
	b.Run("bd", measure)
	testkit.Run(b, dir, "bd", "--no-auto-flush", "create", "new")
	// Bd exports what is pending as it exits, so keep the export behind by hand.
	b.Setenv("BD_NO_AUTO_FLUSH", "true")
	b.Run("bd with changes not exported", measure)
}
