package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

// pieces are the lines that each sort of file is made of.
func pieces(name string) []string {
	switch filepath.Ext(name) {
	case ".md":
		return []string{
			"## Rotation\n", "## Rotations\n", "## Token storage 😀\n", "## Grace {#rotation}\n", "```\n", "**Status:** Superseded by LLP 0043\n\n",
			"Rotated hourly by the scheduler.\n", "## Relations\n\n`audits`\n", "<!-- " + tag + " LLP 42#rotation -->\n",
		}
	case ".yml":
		return []string{"", "exclude: [llp]\n", "exclude: [sub]\n", "rules: {document-header: warning}\n", "shorthands: {NOTES: notes.md}\n"}
	case ".gitignore":
		return []string{"notes.md\n", "sub/\n", "0043*\n"}
	}
	lines := []string{"\n", "func F() {}\n", "var s = `\n"}
	for _, cited := range []string{
		"LLP 42", "LLP 42#rotation", "LLP 43#rotation: the scheduler rotates tokens hourly", "LLP 42#rotation: ledgers balance overnight somehow",
		"LLP 42 §Token storage", "notes.md#rotation", "note.md", "./notes.md#L3", "link.md#rotation", "NOTES#rotation", "LLP 42 [audits]",
		"[LLP 43#rotation](notes.md)", "testdata/plan.md#rotation", "sub/b.go#F", "a.go#G", "a.go#L4",
	} {
		lines = append(lines, "/* 😀 */ // "+tag+" "+cited+"\r\nfunc G() {}\n")
	}
	return lines
}

var (
	editable = []string{tokensName, "llp/0042-twin.md", "llp/0043-keys.md", "notes.md", "sub/notes.md", "testdata/plan.md", "a.go", "sub/b.go"}
	settings = []string{".ref-check.yml", ".gitignore"}
)

func drawText(t *rapid.T, name string) string {
	if filepath.Ext(name) == ".yml" {
		return rapid.SampledFrom(pieces(name)).Draw(t, name)
	}
	text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces(name)), 1, 8).Draw(t, name), "")
	if filepath.Ext(name) == ".go" {
		return "package p\n\n" + text
	}
	return text
}

// @ref LLP 0001#sessions [tests]: after any changes of text and of files, the findings are those of a check of everything
func TestDiagnosticsEqualAFreshCheck(t *testing.T) {
	const sequences = 45
	for seed := range sequences {
		t.Run(fmt.Sprint("seed ", seed), func(outer *testing.T) {
			outer.Parallel()
			rapid.Custom(func(t *rapid.T) bool {
				runSequence(outer, t, seed%3 > 0)
				return true
			}).Example(seed)
		})
	}
}

func runSequence(outer *testing.T, t *rapid.T, inGit bool) {
	const steps = 40
	files := testkit.Files{"keep.txt": "A check needs a file.\n"}
	for _, name := range editable {
		files[name] = drawText(t, name)
	}
	dir := testkit.Folder(outer, files)
	_ = os.Symlink(tokensName, filepath.Join(dir, "link.md")) // where links cannot be made, it is a missing file
	if inGit {
		testkit.Git(outer, dir, "init", "-q")
	}
	e := startEditor(outer, dir, dir)
	for range steps {
		name := rapid.SampledFrom(editable).Draw(t, "file")
		onDisk := false
		switch step := rapid.IntRange(0, 15).Draw(t, "step"); {
		case step < 12:
			lines := strings.SplitAfter(e.text(name), "\n")
			first := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
			start, removed := len(strings.Join(lines[:first], "")), len(lines[first])*(step%2)
			e.splice(name, start, start+removed, rapid.SampledFrom(pieces(name)).Draw(t, "typed"))
		case step == 12:
			e.hide(name)
		case step == 13:
			e.must(os.RemoveAll(e.path(name)))
			onDisk = true
		default:
			name = rapid.SampledFrom([]string{name, settings[step%2]}).Draw(t, "written")
			testkit.Files{name: drawText(t, name)}.Write(outer, dir)
			onDisk = true
		}
		e.settle()
		if !onDisk || rapid.Bool().Draw(t, "waits") {
			e.awaitListed(freshFindings(e), func(name string, diagnostic protocol.Diagnostic) string {
				return fmt.Sprint(name, diagnostic.Range, diagnostic.Code, " ", diagnostic.Message)
			})
		}
	}
}

func freshFindings(e *editor) (listed []string) {
	overlay := repo.Overlay{}
	for name, text := range e.open {
		overlay[e.path(name)] = []byte(text)
	}
	fresh, err := engine.Open(e.ctx, engine.Input{Dir: e.dir, Overlay: overlay, Backends: backends})
	e.must(err)
	defer fresh.Close()
	outcome, err := fresh.Check(engine.CheckRequest{})
	e.must(err)
	for _, found := range outcome.Findings {
		text := e.text(found.File)
		place := protocol.Range{Start: after(text[:found.Span.Start]), End: after(text[:found.Span.End])}
		listed = append(listed, fmt.Sprint(found.File, place, found.Rule, " ", check.Advised([]*check.Finding{found})[0].FullMessage()))
	}
	return listed
}
