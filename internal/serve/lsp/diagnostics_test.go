package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/serve/lsp/lsptest"
	"github.com/refcheck/ref-check/internal/testkit"
)

const broken = "// " + tag + " LLP 0007\nlet a\n"

func TestUnsavedHeadingMarksClosedCiters(t *testing.T) {
	dir := testkit.Repository(t, sample())
	e := startEditor(t, dir, dir)
	e.replace(tokensName, "## Rotation", "## Renewal")
	e.awaitFindings("store.go:3 missing-anchor")
	e.hide(tokensName)
	e.awaitFindings()
}

func TestDiskIsFollowed(t *testing.T) {
	dir := testkit.Repository(t, sample())
	testkit.Git(t, dir, "switch", "-qc", "bare")
	testkit.Git(t, dir, "rm", "-q", tokensName)
	testkit.Git(t, dir, "commit", "-qm", "second")
	testkit.Git(t, dir, "switch", "-q", "main")
	e := startEditor(t, dir, dir)
	e.show(tokensName, tokens) // its tab stays open
	e.settle()
	testkit.Git(t, dir, "switch", "-q", "bare")
	e.awaitFindings("store.go:3 missing-document", "store.go:6 missing-file")
	testkit.Git(t, dir, "switch", "-q", "main")
	e.awaitFindings()

	e.must(os.MkdirAll(e.path("new/empty/deep"), 0o755))
	testkit.Files{"a.js": broken}.Write(t, dir)
	e.awaitFindings("a.js:1 missing-document")
	testkit.Files{"new/empty/deep/b.js": broken}.Write(t, dir)
	e.awaitFindings("a.js:1 missing-document", "new/empty/deep/b.js:1 missing-document")
	testkit.Files{".ref-check.yml": "exclude: [new]\n"}.Write(t, dir)
	e.awaitFindings("a.js:1 missing-document")
	testkit.Files{".git/info/exclude": "a.js\n"}.Write(t, dir)
	e.awaitFindings()
	testkit.Git(t, dir, "add", "-f", "a.js")
	e.awaitFindings("a.js:1 missing-document")
}

func TestBadConfigurationIsShownAndOutlived(t *testing.T) {
	dir := testkit.Repository(t, testkit.Files{"deep/.ref-check.yml": "rulez: {}\n", "deep/a.js": broken})
	e := startEditor(t, dir, dir)
	e.must(e.Await(e.ctx, func(state lsptest.State) bool { return len(state.Messages) > 0 }))
	e.splice("deep/a.js", 0, 0, "\n")
	e.settle()
	expect(t, e.State().Messages, `ref-check: deep/.ref-check.yml:1: unknown key "rulez"`)
	testkit.Files{"deep/.ref-check.yml": "rules: {}\n"}.Write(t, dir)
	e.awaitFindings("deep/a.js:2 missing-document")
}

func TestPositions(t *testing.T) {
	const text = "/* 😀é */ /* " + tag + " LLP 0007 */ let a\r\n/* 😀 */ /* " + tag + " LLP 0008 */ let b\r\n"
	dir := testkit.Repository(t, testkit.Files{tokensName: tokens, "a.js": "\uFEFF" + text})
	e := startEditor(t, dir, dir)
	quoted := func() (quotes []string) {
		e.settle()
		for _, diagnostic := range e.State().Diagnostics[e.id("a.js").URI] {
			quotes = append(quotes, e.quote(e.id("a.js").URI, diagnostic.Range))
		}
		return quotes
	}
	expect(t, quoted(), "a.js: "+tag+" LLP 0007", "a.js: "+tag+" LLP 0008")
	e.show("a.js", "\uFEFF"+text) // some editors keep the mark
	e.replace("a.js", "0007", "0009")
	expect(t, quoted(), "a.js: "+tag+" LLP 0009", "a.js: "+tag+" LLP 0008")
}

func TestFoldersComeAndGo(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{
		"one/" + tokensName: tokens, "one/a.js": broken, "two/" + tokensName: tokens, "two/a.js": broken,
		"other/" + tokensName: tokens, "other/a.js": broken, "other/b.js": broken, "loose/a.js": broken,
	})
	e := startEditor(t, dir, filepath.Join(dir, "one"))
	change := func(event protocol.WorkspaceFoldersChangeEvent) {
		e.must(e.DidChangeWorkspaceFolders(e.ctx, &protocol.DidChangeWorkspaceFoldersParams{Event: event}))
	}
	change(protocol.WorkspaceFoldersChangeEvent{Added: []protocol.WorkspaceFolder{{URI: e.id("two").URI}}})
	e.awaitFindings("one/a.js:1 missing-document", "two/a.js:1 missing-document")
	change(protocol.WorkspaceFoldersChangeEvent{Removed: []protocol.WorkspaceFolder{{URI: e.id("one").URI}}})
	e.show("loose/a.js", broken)
	e.must(e.DidOpen(e.ctx, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: uri.MustParse("untitled:Untitled-1"), Text: broken}}))
	e.show("other/a.js", broken)
	e.awaitFindings("two/a.js:1 missing-document", "other/a.js:1 missing-document", "other/b.js:1 missing-document")
	e.hide("other/a.js")
	e.awaitFindings("two/a.js:1 missing-document")
}

func TestFolderBehindALinkKeepsItsName(t *testing.T) {
	link := filepath.Join(testkit.Folder(t, nil), "a b#é")
	if err := os.Symlink(testkit.Repository(t, sample()), link); err != nil {
		t.Skip(err)
	}
	e := startEditor(t, link, link)
	e.show(tokensName, strings.Replace(tokens, "Grace", "Slack", 1))
	e.awaitFindings("store.go:6 missing-anchor")
}
