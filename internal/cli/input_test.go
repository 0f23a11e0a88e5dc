//go:build unix

package cli_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/cli"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

const (
	brokenComment = "// " + annotation.Tag + " LLP 9\n"
	citesSection  = annotation.Tag + " LLP 1#section\n"
)

// runIn returns the exit status and all that the command prints.
func runIn(t *testing.T, dir string, args ...string) (int, string) {
	t.Chdir(dir)
	var out strings.Builder
	return cli.Main(args, cli.Streams{Out: &out, Err: &out}), out.String()
}

func TestHardInputIsCheckedOrRefusedByName(t *testing.T) {
	many := strings.Repeat
	for name, test := range map[string]struct {
		files  testkit.Files
		status int
		want   string
	}{
		"nested brackets":  {testkit.Files{"a.js": "x = " + many("(", 100_000) + "\n" + brokenComment + many(")", 100_000)}, 1, "a.js:2:4: broken"},
		"nested Go blocks": {testkit.Files{"a.go": "package a\nfunc f()" + many("{", 5000) + "\n" + brokenComment + many("}", 5000)}, 1, "a.go:3:4: broken"},
		"a minified line":  {testkit.Files{"a.js": many("f();", 500_000) + brokenComment}, 1, "a.js:1:2000004: broken"},
		"NUL in source":    {testkit.Files{"a.js": "'\x00'\n" + brokenComment + "f()", "b.bin": "\x00" + brokenComment}, 1, "a.js:2:4: broken: LLP 0009"},
		"nested quotations": {
			testkit.Files{"llp/0001-a.md": many(">", 100_000), "a.txt": citesSection},
			2, "ref-check: cannot read llp/0001-a.md: its lists and quotations nest past the limit",
		},
		"a vast heading": {
			testkit.Files{"llp/0001-a.md": "# " + many("*a ", 2<<20), "a.txt": citesSection},
			2, "ref-check: cannot read llp/0001-a.md: its headings",
		},
		"an alias bomb": {
			testkit.Files{".ref-check.yml": "shorthands:\n  <<:\n  - &a {A: b}\n  - &b {<<: [" + many("*a,", 99) + "]}\n  - &c {<<: [" + many("*b,", 99) + "]}\n  - {<<: [" + many("*c,", 99) + "]}\n"},
			2, "ref-check: .ref-check.yml:3: document contains excessive aliasing",
		},
		"a glob that branches": {testkit.Files{".ref-check.yml": `exclude: ["` + many("{a,b}", 40) + `"]`}, 2, "ref-check: .ref-check.yml:1: a glob may"},
		"a name with a newline and escapes": {
			testkit.Files{"é \n\x1b[2J.js": brokenComment}, 1, `é \n\x1b[2J.js:1:4: broken`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			status, out := runIn(t, testkit.Repository(t, test.files), "--format=line")
			if status != test.status || !strings.HasPrefix(out, test.want) || strings.Count(out, "\n") != 1 {
				t.Errorf("exit status %d and %.300q, want %d and one line that starts %q", status, out, test.status, test.want)
			}
		})
	}
}

func TestOnlyTextPastTheSizeLimitIsRefused(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"a.js": brokenComment, "text.js": "", "image.png": ""})
	for _, name := range []string{"text.js", "image.png"} {
		if err := os.Truncate(filepath.Join(dir, name), repo.MaxFileSize+1); err != nil {
			t.Fatal(err)
		}
	}
	status, out := runIn(t, dir, "--format=line")
	if status != 2 || !strings.HasPrefix(out, "a.js:1:4") || !strings.HasSuffix(out, ")\nref-check: cannot read text.js: larger than the limit of 256 MiB\n") {
		t.Errorf("exit status %d and %q", status, out)
	}
}

func TestWhatCannotBeOpenedIsNamed(t *testing.T) {
	if testkit.RanAsUser(t) {
		return
	}
	dir := testkit.Repository(t, testkit.Files{"a.js": "", "b.js": ""})
	testkit.Files{"untracked/c.js": ""}.Write(t, dir)
	for _, name := range []string{"b.js", "untracked"} {
		if err := os.Chmod(filepath.Join(dir, name), 0); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Chmod(filepath.Join(dir, name), 0o755) })
	}
	status, out := runIn(t, dir, "--format=line")
	if status != 2 || out != "ref-check: cannot read b.js: permission denied\nref-check: cannot read untracked: permission denied\n" {
		t.Errorf("exit status %d and %q", status, out)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	files := testkit.Files{
		".ref-check.yml": "# café\nrules:\n  orphaned: broken\n",
		".gitignore":     "ignored.py\n",
		"ignored.py":     brokenComment,
		"llp/0001-a.md":  "---\nstatus: Superseded by LLP 2\n---\nSection\n=======\n",
		"a.py":           "# café\ndef f():\n    # " + annotation.Tag + " LLP\n    # 1#section\n\n    x = 1\n    # " + citesSection,
	}
	_, want := runIn(t, testkit.Folder(t, files), "--format=json")
	if strings.Count(want, `"superseded"`) != 2 || strings.Count(want, `"orphaned","severity":"broken"`) != 2 {
		t.Fatalf("the clean files give %s", want)
	}
	for name, save := range map[string]func(string) (string, error){
		"CRLF":             func(text string) (string, error) { return strings.ReplaceAll(text, "\n", "\r\n"), nil },
		"CR":               func(text string) (string, error) { return strings.ReplaceAll(text, "\n", "\r"), nil },
		"no final newline": func(text string) (string, error) { return strings.TrimSuffix(text, "\n"), nil },
		"trailing blanks":  func(text string) (string, error) { return strings.ReplaceAll(text, "\n", " \n"), nil },
		"UTF-8 with a BOM": unicode.UTF8BOM.NewEncoder().String,
		"UTF-16":           unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"Windows-1252":     charmap.Windows1252.NewEncoder().String,
	} {
		saved := testkit.Files{}
		for path, text := range files {
			var err error
			if saved[path], err = save(text); err != nil {
				t.Fatal(err)
			}
		}
		if _, got := runIn(t, testkit.Folder(t, saved), "--format=json"); got != want {
			t.Errorf("saved with %s:\n%swant\n%s", name, got, want)
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestOutputThatIsLostIsNotClean(t *testing.T) {
	t.Chdir(testkit.Folder(t, testkit.Files{"a.js": ""}))
	for _, format := range []string{"text", "json", "sarif"} {
		if status := cli.Main([]string{"--format", format}, cli.Streams{Out: closedPipe{}, Err: io.Discard}); status != 2 {
			t.Errorf("%s: exit status %d", format, status)
		}
	}
}

// onTerminal returns what the command shows on a real terminal.
func onTerminal(t *testing.T, args ...string) string {
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	go func() {
		cli.Main(args, cli.Streams{Out: terminal, Err: io.Discard})
		_ = terminal.Close()
	}()
	var shown bytes.Buffer
	if _, err := shown.ReadFrom(screen); err != nil && !errors.Is(err, syscall.EIO) {
		t.Fatal(err)
	}
	return shown.String()
}

func TestOnlyOurOwnEscapesReachATerminal(t *testing.T) {
	const escape = "\x1b]0;title\x07\u009b\u202e"
	t.Chdir(testkit.Repository(t, testkit.Files{
		"llp/0001-a.md": "# Section " + escape + " <a id=\"section\"></a>\n",
		escape + ".js":  "f()\n// " + annotation.Tag + " LLP 1#section: paint " + escape + " every backdrop\n\ntest('" + escape + "', () => {})\n",
	}))
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	if shown := onTerminal(t); !strings.Contains(shown, "\x1b[1;33mWARNING") {
		t.Errorf("no colour in %q", shown)
	}
	t.Setenv("NO_COLOR", "1")
	for _, args := range [][]string{
		nil, {"--format=line"}, {"--format=json"}, {"--format=sarif"}, {"list"}, {"list", "--format=json"}, {"orphans"},
		{"impact", "LLP", "1"}, {"story", escape + ".js"}, {"story", "--format=markdown", escape + ".js"}, {"--fix", "--diff"},
		{"validate-refs", "--refs", escape, "--classes", "file_path"},
	} {
		if shown := onTerminal(t, args...); strings.ContainsAny(shown, "\x1b\x07\u009b\u202e") || !strings.Contains(shown, "0;title") {
			t.Errorf("%q shows %q", args, shown)
		}
	}
}
