package lsp_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/serve/lsp"
	"github.com/refcheck/ref-check/internal/serve/lsp/lsptest"
	"github.com/refcheck/ref-check/internal/testkit"
)

const (
	tag = annotation.Tag
	// patience only ends a test that would otherwise hang.
	patience = 30 * time.Second

	tokensName = "llp/0042-tokens.spec.md"
	tokens     = "# LLP 0042: Session tokens\n\n**Status:** Active\n\nTokens expire.\n\n## Rotation\n\nA token is rotated <b>hourly</b>.\n\n" +
		"### Grace\n\nThe old token lasts a minute.\n\n## Storage\n\nHashed.\n"
	store = "package p\n\n// " + tag + " LLP 0042#rotation [implements]: rotated hourly\nfunc Rotate() {}\n\n" +
		"// " + tag + " llp/0042-tokens.spec.md#grace\nfunc Keep() {}\n"
)

var backends = []attach.Backend{goast.Backend}

func sample() testkit.Files { return testkit.Files{tokensName: tokens, "store.go": store} }

// tester is what the tests of package testing and of rapid share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// editor is a client of a server in this process. Its names are relative to dir.
type editor struct {
	*lsptest.Client
	t   tester
	ctx context.Context
	dir string
	// open holds the text of each open file.
	open map[string]string
}

func startEditor(t tester, dir string, folders ...string) *editor {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- lsp.Serve(context.Background(), serverIn, serverOut, lsp.Options{Backends: backends}) }()
	e := &editor{lsptest.Connect(context.Background(), fromServer, toServer), t, ctx, dir, map[string]string{}}
	t.Cleanup(func() {
		defer cancel()
		e.must(toServer.Close())
		e.must(<-ended)
		e.must(serverOut.Close())
	})
	e.must(e.Start(ctx, folders...))
	return e
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatalf("%v", err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

func (e *editor) name(address uri.URI) string {
	name, _ := filepath.Rel(e.dir, address.FsPath())
	return filepath.ToSlash(name)
}

// text returns a file as an editor shows it.
func (e *editor) text(name string) string {
	if text, ok := e.open[name]; ok {
		return text
	}
	saved, _ := os.ReadFile(e.path(name))
	return strings.TrimPrefix(string(saved), "\uFEFF")
}

func (e *editor) show(name, text string) {
	e.open[name] = text
	e.must(e.Open(e.ctx, e.path(name), text))
}

func (e *editor) hide(name string) {
	delete(e.open, name)
	e.must(e.DidClose(e.ctx, &protocol.DidCloseTextDocumentParams{TextDocument: e.id(name)}))
}

// splice replaces some bytes of a file, which it opens if need be.
func (e *editor) splice(name string, start, end int, text string) {
	before := e.text(name)
	if _, ok := e.open[name]; !ok {
		e.show(name, before)
	}
	e.open[name] = before[:start] + text + before[end:]
	e.must(e.Edit(e.ctx, e.path(name), protocol.Range{Start: after(before[:start]), End: after(before[:end])}, text))
}

func (e *editor) replace(name, old, text string) {
	start := strings.Index(e.text(name), old)
	e.splice(name, start, start+len(old), text)
}

// after returns the position at the end of some text.
func after(text string) protocol.Position {
	last := text[strings.LastIndex(text, "\n")+1:]
	return protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: uint32(len(utf16.Encode([]rune(last))))}
}

// at opens a file, and returns the place just after the first occurrence of some text.
func (e *editor) at(name, text string) protocol.TextDocumentPositionParams {
	e.splice(name, 0, 0, "")
	before, _, found := strings.Cut(e.text(name), text)
	if !found {
		e.t.Fatalf("%s does not hold %q", name, text)
	}
	return lsptest.At(e.path(name), after(before+text))
}

// offsetIn is the inverse of after.
func offsetIn(text string, position protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	units := utf16.Encode([]rune(lines[position.Line]))
	return len(strings.Join(lines[:position.Line], "")) + len(string(utf16.Decode(units[:position.Character])))
}

// quote returns a file's name and the text in a range of it.
func (e *editor) quote(address uri.URI, r protocol.Range) string {
	text := e.text(e.name(address))
	return e.name(address) + ": " + text[offsetIn(text, r.Start):offsetIn(text, r.End)]
}

func (e *editor) apply(edit *protocol.WorkspaceEdit) {
	for address, edits := range edit.Changes {
		name := e.name(address)
		for _, change := range slices.Backward(edits) {
			e.splice(name, offsetIn(e.text(name), change.Range.Start), offsetIn(e.text(name), change.Range.End), change.NewText)
		}
	}
}

// awaitFindings waits until the diagnostics are exactly these, each as "name:line rule".
func (e *editor) awaitFindings(want ...string) {
	e.t.Helper()
	e.awaitListed(want, func(name string, diagnostic protocol.Diagnostic) string {
		return fmt.Sprintf("%s:%d %s", name, diagnostic.Range.Start.Line+1, diagnostic.Code)
	})
}

func (e *editor) awaitListed(want []string, format func(name string, diagnostic protocol.Diagnostic) string) {
	e.t.Helper()
	slices.Sort(want)
	var got []string
	err := e.Await(e.ctx, func(state lsptest.State) bool {
		got = nil
		for address, diagnostics := range state.Diagnostics {
			for _, diagnostic := range diagnostics {
				got = append(got, format(e.name(address), diagnostic))
			}
		}
		slices.Sort(got)
		return slices.Equal(got, want)
	})
	if err != nil {
		e.t.Fatalf("the diagnostics are\n%s\nwant\n%s\nmessages: %q", strings.Join(got, "\n"), strings.Join(want, "\n"), e.State().Messages)
	}
}

// settle returns when the server has checked every edit so far, which it must before it places a code lens.
func (e *editor) settle() {
	const name = "../elsewhere.md"
	e.show(name, "")
	_, err := e.CodeLens(e.ctx, &protocol.CodeLensParams{TextDocument: e.id(name)})
	e.must(err)
}

func expect(t tester, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}
