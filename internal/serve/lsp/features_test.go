package lsp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/testkit"
)

func startSample(t *testing.T, more testkit.Files) *editor {
	t.Helper()
	dir := testkit.Repository(t, sample())
	more.Write(t, dir)
	return startEditor(t, dir, dir)
}

func TestCompletion(t *testing.T) {
	e := startSample(t, testkit.Files{
		"llp/0142-keys.md": "# 142. Signing keys\n", "docs/my notes.md": "# Notes\n\n## Limits\n", ".ref-check.yml": "relations: [inspects]\n",
	})
	for typed, want := range map[string][]string{
		tag + " LLP 42|":                   {tag + " LLP 0042", tag + " LLP 0142"},
		tag + " 142|":                      {tag + " LLP 0142"},
		tag + " keys sign|":                {tag + " LLP 0142"},
		tag + " LLP 42#|":                  {tag + " LLP 42#rotation", tag + " LLP 42#grace", tag + " LLP 42#storage"},
		tag + " LLP 42#sto|rgae: why":      {tag + " LLP 42#storage: why"},
		tag + " LLP 42#grace [i|]":         {tag + " LLP 42#grace [implements]", tag + " LLP 42#grace [inspects]", tag + " LLP 42#grace [constrained-by]", tag + " LLP 42#grace [explains]"},
		tag + " store.go#K|":               {tag + " store.go#Keep"},
		tag + " do|":                       {tag + " docs/"},
		tag + " docs/|":                    {tag + " docs/my%20notes.md"},
		tag + " [x](docs/my%20notes.md#|)": {tag + " [x](docs/my%20notes.md#limits)"},
		tag + " LLP 42 |":                  nil,
		tag + " LLP 42: see [|":            nil,
		"me" + tag + " |":                  nil,
		"LLP 42#|":                         nil,
	} {
		before, rest, _ := strings.Cut("// 😀 "+typed, "|")
		e.show("new/a.js", before+rest)
		result, err := e.Completion(e.ctx, &protocol.CompletionParams{TextDocumentPositionParams: e.at("new/a.js", before)})
		e.must(err)
		var got []string
		if list, ok := result.(*protocol.CompletionList); ok {
			for _, item := range list.Items {
				edit, text := item.TextEdit.(*protocol.TextEdit), before+rest
				got = append(got, strings.TrimPrefix(text[:offsetIn(text, edit.Range.Start)]+edit.NewText+text[offsetIn(text, edit.Range.End):], "// 😀 "))
			}
		}
		t.Run(typed, func(t *testing.T) { expect(t, got, want...) })
	}
}

func TestHover(t *testing.T) {
	e := startSample(t, nil)
	hover, err := e.Hover(e.ctx, &protocol.HoverParams{TextDocumentPositionParams: e.at("store.go", "#rot")})
	e.must(err)
	expect(t, strings.Split(hover.Contents.(*protocol.MarkupContent).Value, "\n\n"),
		"**LLP 0042: Session tokens › Rotation** · active",
		"> A token is rotated &lt;b>hourly&lt;/b>.\n>\n> ### Grace\n>\n> The old token lasts a minute.",
		"Attached to function Rotate.")
}

func TestDefinitionAndLinks(t *testing.T) {
	e := startSample(t, testkit.Files{"a.js": "// " + tag + " store.go:4\n// " + tag + " LLP 7\n// " + tag + " store.go#Keep\nlet a\n"})
	var got []string
	for _, at := range []protocol.TextDocumentPositionParams{e.at("store.go", "LLP 00"), e.at("store.go", "#grace"), e.at("a.js", "store"), e.at("a.js", "LLP"), e.at("a.js", "#Ke")} {
		result, err := e.Definition(e.ctx, &protocol.DefinitionParams{TextDocumentPositionParams: at})
		e.must(err)
		if location, ok := result.(*protocol.Location); ok {
			got = append(got, e.quote(location.URI, location.Range))
		}
	}
	expect(t, got, tokensName+": ## Rotation", tokensName+": ### Grace", "store.go: func Rotate() {}", "store.go: func Keep() {}")

	links, err := e.DocumentLink(e.ctx, &protocol.DocumentLinkParams{TextDocument: e.id("store.go")})
	e.must(err)
	got = nil
	for _, link := range links {
		got = append(got, e.quote(e.id("store.go").URI, link.Range)+" → "+e.name(*link.Target)+" "+link.Target.Fragment())
	}
	expect(t, got, "store.go: LLP 0042#rotation → "+tokensName+" L7", "store.go: "+tokensName+"#grace → "+tokensName+" L11")
}

func TestReferencesAndLenses(t *testing.T) {
	e := startSample(t, nil)
	references := func(at protocol.TextDocumentPositionParams) (quotes []string) {
		locations, err := e.References(e.ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})
		e.must(err)
		for _, location := range locations {
			quotes = append(quotes, e.quote(location.URI, location.Range))
		}
		return quotes
	}
	byNumber, byPath := "store.go: "+tag+" LLP 0042#rotation [implements]", "store.go: "+tag+" "+tokensName+"#grace"
	expect(t, references(e.at(tokensName, "## Rot")), byNumber, byPath)
	expect(t, references(e.at(tokensName, "## Sto")))
	expect(t, references(e.at("store.go", "#gra")), byPath)

	lenses, err := e.CodeLens(e.ctx, &protocol.CodeLensParams{TextDocument: e.id(tokensName)})
	e.must(err)
	var got []string
	for _, lens := range lenses {
		resolved, err := e.CodeLensResolve(e.ctx, &lens)
		e.must(err)
		got = append(got, fmt.Sprint(resolved.Range.Start.Line+1, " ", resolved.Command.Title))
	}
	expect(t, got, "1 2 references: Rotate, Keep", "7 2 references: Rotate, Keep", "11 1 reference: Keep")
}

func TestOnlyAConfidentFixIsPreferred(t *testing.T) {
	e := startSample(t, nil)
	preferred := func() (edits []*protocol.WorkspaceEdit, offered int) {
		cursor := protocol.Position{Line: 2}
		actions, err := e.CodeAction(e.ctx, &protocol.CodeActionParams{TextDocument: e.id("store.go"), Range: protocol.Range{Start: cursor, End: cursor}})
		e.must(err)
		for _, action := range actions {
			if fix := action.(*protocol.CodeAction); *fix.IsPreferred {
				edits = append(edits, fix.Edit)
			}
		}
		return edits, len(actions)
	}
	e.replace("store.go", "#rotation", "#rotaton")
	edits, _ := preferred()
	if len(edits) != 1 {
		t.Fatalf("%d fixes of a typo are preferred", len(edits))
	}
	e.apply(edits[0])
	expect(t, []string{e.text("store.go")}, store)

	e.replace("store.go", "#rotation [implements]: rotated hourly", "#billing")
	if edits, offered := preferred(); len(edits) > 0 || offered == 0 {
		t.Errorf("%d of %d guesses are preferred", len(edits), offered)
	}
}

func TestSilentInCode(t *testing.T) {
	e := startSample(t, nil)
	at := e.at("store.go", "func Rot")
	hover, hoverErr := e.Hover(e.ctx, &protocol.HoverParams{TextDocumentPositionParams: at})
	definition, definitionErr := e.Definition(e.ctx, &protocol.DefinitionParams{TextDocumentPositionParams: at})
	references, referencesErr := e.References(e.ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})
	actions, actionsErr := e.CodeAction(e.ctx, &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}})
	e.must(errors.Join(hoverErr, definitionErr, referencesErr, actionsErr))
	if hover != nil || definition != nil || len(references)+len(actions) > 0 {
		t.Error(hover, definition, references, actions)
	}
}
