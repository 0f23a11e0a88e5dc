package lsp_test

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/testkit"
)

func TestRenameHeading(t *testing.T) {
	const guide = "# Guide\r\n\r\n😀 [how](llp/0042-tokens.spec.md#rotation)\r\n"
	for name, cursor := range map[string]string{tokensName: "## Rot", "store.go": "LLP 0042#rot"} {
		t.Run(name, func(t *testing.T) {
			e := startSample(t, testkit.Files{"guide.md": "\uFEFF" + guide, "a.go": "package p\n\nvar s = \"" + tag + " LLP 42#rotation\"\n"})
			e.splice("store.go", 0, 0, "// Unsaved.\n\n")
			at := e.at(name, cursor)
			prepared, err := e.PrepareRename(e.ctx, &protocol.PrepareRenameParams{TextDocumentPositionParams: at})
			e.must(err)
			expect(t, []string{prepared.(*protocol.PrepareRenamePlaceholder).Placeholder}, "Rotation")
			edit, err := e.Rename(e.ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "Key renewal"})
			e.must(err)
			e.apply(edit)
			renamed := strings.NewReplacer("Rotation", "Key renewal", "#rotation", "#key-renewal").Replace
			expect(t, []string{e.text(tokensName), e.text("store.go"), e.text("guide.md")}, renamed(tokens), "// Unsaved.\n\n"+renamed(store), renamed(guide))
			if messages := e.State().Messages; len(messages) != 1 || !strings.Contains(messages[0], "left as it was: a.go:3") {
				t.Errorf("messages: %q", messages)
			}
		})
	}
}

func TestNothingElseIsRenamed(t *testing.T) {
	e := startSample(t, testkit.Files{"README.md": "# Read me\n", "a.js": "// " + tag + " LLP 42\nlet a\n"})
	for name, cursor := range map[string]string{"README.md": "Read", "a.js": "LLP", "store.go": "func Rot", tokensName: "Hashed"} {
		prepared, err := e.PrepareRename(e.ctx, &protocol.PrepareRenameParams{TextDocumentPositionParams: e.at(name, cursor)})
		if prepared != nil || err != nil {
			t.Errorf("%s: %v, %v", name, prepared, err)
		}
	}
}

func TestLinksFollowARenamedFile(t *testing.T) {
	const moved = "llp/0042-sessions.spec.md"
	e := startSample(t, nil)
	edit, err := e.WillRenameFiles(e.ctx, &protocol.RenameFilesParams{
		Files: []protocol.FileRename{{OldURI: string(e.id(tokensName).URI), NewURI: string(e.id(moved).URI)}},
	})
	e.must(err)
	e.apply(edit)
	expect(t, []string{e.text("store.go")}, strings.Replace(store, tokensName, moved, 1))
}
