package markdown

import (
	"reflect"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "1000") }

func TestShortcutsChangeNoIndex(t *testing.T) {
	lead := rapid.SampledFrom([]string{"", "", "", " ", "  ", "    ", "\t", "> ", ">", "- ", "1. ", "  - ", "* "})
	words := rapid.SampledFrom([]string{
		"", "", "words", "Words {#a}", "`code` {#b}", "```", "~~~", "**bold**", "*", "***", "*slanted*", "---", "===", "-", "## Title", "| a | b |",
		"[label]: /address", "[label]", `"title"`, "(aside)", "<!-- note", "-->", `<a id="c"></a>`, "<div>", "été", "\u00a0", "2) two", "`open",
	})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		for range rapid.IntRange(1, 40).Draw(t, "lines") {
			text.WriteString(lead.Draw(t, "outer") + lead.Draw(t, "inner") + words.Draw(t, "words") + end)
		}
		got := Parse([]byte(text.String()))
		want := (&indexer{prose: map[ast.Node]source.Span{}}).index(got.Text, parser.New())
		if len(got.Paragraphs) != len(want.Paragraphs) || !reflect.DeepEqual(got.Sections, want.Sections) ||
			!reflect.DeepEqual(got.Anchors, want.Anchors) || !reflect.DeepEqual(got.Comments, want.Comments) {
			t.Fatalf("%q gives\n%+v, but the plain parser\n%+v", got.Text, got, want)
		}
		for i, paragraph := range got.Paragraphs {
			if paragraph.Start != want.Paragraphs[i].Start {
				t.Fatalf("%q has paragraphs %v, but the plain parser %v", got.Text, got.Paragraphs, want.Paragraphs)
			}
		}
	})
}
