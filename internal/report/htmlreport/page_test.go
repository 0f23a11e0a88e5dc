package htmlreport_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

const tag = annotation.Tag

func demo(t testing.TB) string {
	t.Helper()
	if !treesitter.Available {
		t.Skip("the demo holds TypeScript")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../testdata/demo")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFindingsAreFilteredByKeyboard(t *testing.T) {
	b := open(t, demo(t))
	b.shows(".totals a", "1 Broken", "2 Warnings", "1 Hints")
	b.shows(".finding .rule", "missing-anchor", "orphaned", "superseded", "gloss-mismatch")
	b.shows(".finding .marked", "#focus-trap", "#expiry", "signed cookie", "backdrop")
	b.shows(".finding.broken .keyword", "export", "function", "void", "const", "if")

	b.search("modal")
	b.shows(".finding .rule", "missing-anchor", "gloss-mismatch")
	b.press(kb.Tab + "h")
	b.shows(".finding .rule", "gloss-mismatch")
	b.shows("[role=status]", "1 of 4 findings")

	// The filters are in the address.
	b.do(chromedp.Reload())
	b.shows(".finding .rule", "gloss-mismatch")

	b.load()
	b.search("")
	b.press(kb.Tab + kb.Tab + kb.Tab + "G")
	b.shows(".finding .rule", "orphaned", "superseded")
	b.do(chromedp.SendKeys(chromedp.CSS("[name=rule]"), "s"))
	b.shows(".finding .place", "auth/tokens.go:15:4")

	b.click(`#tabs [href="#orphans"]`)
	b.shows(".file, .scope, .marked", "auth/tokens.go", "at the top level", "#expiry")
}

func TestASectionIsFollowedToItsCodeByKeyboard(t *testing.T) {
	b := open(t, demo(t))
	b.press(strings.Repeat(kb.Tab, 6) + kb.Enter)
	b.shows(".document .step", "LLP 0074", "LLP 0042", "superseded")
	b.shows(".document .count", "3", "2", "1")
	b.until(`[...document.querySelector('.cells').children].map((cell) => cell.classList[1]).join() === 'heat0,heat0,heat2,unknown'`)

	b.search("")
	b.press(kb.Tab + kb.Tab + kb.Tab + kb.ArrowDown + kb.Enter)
	b.shows(":focus", "All sections")
	b.press(kb.ArrowDown + kb.Enter)
	b.shows(".pane h3", "Rotation")
	b.shows(".prose", "A token is rotated when privileges change")
	b.shows(".citation .construct", "method Store.Rotate")
	b.shows(".citation .code", "delete(s.expiry, old)")
	b.press(kb.ArrowRight + kb.Enter)
	b.until(`!document.querySelector('.citation').open`)

	b.click("main a")
	b.shows(":focus", "LLP 0042")
}

func TestNothingOverflowsAPhone(t *testing.T) {
	long := strings.Repeat("unbroken", 20)
	b := open(t, testkit.Folder(t, testkit.Files{
		"llp/0001-a.md": fmt.Sprintf("# %s\n\n## %[1]s {#a}\n\n%[1]s\n\n    %[1]s\n\n| %[1]s |\n|-|\n", long),
		long + ".go":    fmt.Sprintf("package a\n\n// %s LLP 1#a [%s]: %[2]s\nfunc %[2]s() {}\n\n// %[1]s LLP 1#%[2]s\n", tag, long),
	}))
	b.do(chromedp.EmulateViewport(360, 740))
	for _, view := range [][2]string{{"#orphans", ".file"}, {"#map", ".document"}, {"#map?document=llp/0001-a.md", ".prose"}, {"#findings", ".rule"}} {
		b.until(`location.hash = args[0]`, view[0])
		b.until(`document.querySelector(args[0]) && document.documentElement.scrollWidth <= 360`, view[1])
	}
}

func TestMarkupStaysText(t *testing.T) {
	markup := func(where string) string { return fmt.Sprintf(`<img src=x onerror=window.ran=1 alt=%s>`, where) }
	const script = `</script><script>window.ran=1</script>{{script}}`
	name := markup("path")
	if runtime.GOOS == "windows" {
		name = "&lt;path"
	}
	dir := testkit.Folder(t, testkit.Files{
		name + "/llp/0001-a.md": fmt.Sprintf("# `%s`\n\n## `%s` {#a}\n\nText %s [link](javascript:window.ran=1) ![image](x.png)\n\n%s\n",
			markup("title"), markup("heading"), markup("prose"), script),
		name + "/" + name + ".go": fmt.Sprintf("package a\n\n// %s LLP 1#a [odd]: %s\nvar A = `%s%s\u202e`\n", tag, markup("gloss"), markup("source"), script),
	}) + "/" + name
	if page := write(t, dir); bytes.Contains(page, []byte("<img")) || bytes.Count(page, []byte("addEventListener('hashchange'")) != 1 {
		t.Error("the project's text became part of the page's markup")
	}
	const untouched = `!window.ran && !document.querySelector('img, main script, main a:not([href^="#"])')`

	b := open(t, dir)
	b.shows("h1", name)
	b.shows(".finding:first-child .place", name+".go")
	b.shows(".finding:first-child .row", markup("gloss"), markup("source")+script+`\u202e`)
	b.until(untouched)

	b.click(`#tabs [href="#map"]`)
	b.shows(".document .step", markup("title"))
	b.until(untouched)

	b.click(".document .step")
	b.shows(".pane h3", markup("heading"))
	b.shows(".prose > *", "Text "+markup("prose")+" link image", script)
	b.shows(".gloss", markup("gloss"))
	b.shows(".citation .code", markup("source"))
	b.until(untouched)
}

func TestAnAnnotationWithNoCodeIsShownWholeAndAlone(t *testing.T) {
	b := open(t, testkit.Folder(t, testkit.Files{
		"lib.rs":       "//! " + tag + " LLP 1: wrapped\n//! gloss\n\nfn unrelated() {}\n",
		"settings.env": "BEFORE=secret\n# " + tag + " LLP 1: why\nAFTER=secret\n",
	}))
	b.shows(".row", "wrapped", "gloss", "LLP 1: why")
}

func TestLongListsAreDrawnAPageAtATime(t *testing.T) {
	b := open(t, generated(t, 3, "gone"))
	b.shows("[role=status]", "300 findings")
	b.until(`document.querySelectorAll('.finding').length === 40`)
	b.click(".more")
	b.until(`document.querySelectorAll('.finding').length === 80`)
	b.shows(":focus", "function F0x40")

	// Coming back from the map finds the list as it was left.
	b.press(kb.Tab + kb.Enter)
	b.shows(".pane h3", "#gone-40")
	b.until(`history.back() ?? true`)
	b.shows(":focus", "LLP 0000#gone-40")
	b.until(`document.querySelectorAll('.finding').length === 80 && scrollY > 0`)

	b.search("F2x99")
	b.shows(".row", "gone-99", "func F2x99", "return 99", "}")
}

func TestThePageIsTheSameEveryTime(t *testing.T) {
	if dir := demo(t); !bytes.Equal(write(t, dir), write(t, dir)) {
		t.Error("two runs differ")
	}
}

// generated returns a project whose files each cite the hundred sections of a document, by anchors with the given stem.
func generated(t testing.TB, count int, stem string) string {
	t.Helper()
	files := testkit.Files{}
	for file := range count {
		var document, code strings.Builder
		for i := range 100 {
			fmt.Fprintf(&document, "## Section %d\n\nThe value is %[1]d.\n\n", i)
			fmt.Fprintf(&code, "\n// %s LLP %d#%s-%d: value\nfunc F%dx%[4]d() int {\n\treturn %[4]d\n}\n", tag, file%200, stem, i, file)
		}
		files[fmt.Sprintf("llp/%04d-a.md", file%200)], files[fmt.Sprintf("f%d.go", file)] = document.String(), "package a\n"+code.String()
	}
	return testkit.Folder(t, files)
}

// BenchmarkOpen times the page from navigation until its first view is drawn, for 200,000 references or the project in $PROJECT.
func BenchmarkOpen(b *testing.B) {
	dir := os.Getenv("PROJECT")
	if dir == "" {
		dir = generated(b, 2000, "section")
	}
	browser := open(b, dir)
	for b.Loop() {
		browser.load()
		browser.until(`document.querySelector('.row, .document')`)
	}
	b.ReportMetric(float64(len(write(b, dir)))/1e6, "MB")
}
