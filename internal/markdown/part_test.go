package markdown_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/refcheck/ref-check/internal/markdown"
)

const divided = `# Tokens

**Status:** Active

## 1. Rotation {#rotate}
<a id="turning"></a>

Why.<!-- unseen -->

- <a id="atomic"></a>**One step.** Issue and revoke.
- Keep the old one
  for a minute. {#grace}

### Timing

Write ` + "`{#sample}`" + `.

<a id="lifetime"></a>
## Expiry

| Rule | Text |
|---|---|
| <a id="r1"></a>R1 | Soon |
| <a id="r2"></a>R2 | Later |
`

func TestOutline(t *testing.T) {
	doc := markdown.Parse([]byte(divided))
	outline := doc.Outline()
	var got []string
	for _, part := range outline.Parts {
		got = append(got, fmt.Sprintf("%d #%s %s", part.Depth, part.Anchor, part.Title))
	}
	want := []string{
		"0 # Tokens", "1 #rotate 1. Rotation", "2 #atomic One step", "2 #grace Keep the old one for a minute",
		"2 #timing Timing", "1 #expiry Expiry", "2 #r1 R1", "2 #r2 R2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("parts are %q, want %q", got, want)
	}
	for anchor, want := range map[string]int{"": 0, "tokens": 0, "1": 1, "ROTATE": 1, "turning": 1, "grace": 3, "lifetime": 5, "r2": 7} {
		if got, ok := outline.IndexOf(anchor); got != want || !ok {
			t.Errorf("#%s is part %d (%t), want %d", anchor, got, ok, want)
		}
	}
	if _, ok := outline.IndexOf("sample"); ok {
		t.Error("an anchor in a code span is a part")
	}
	text := strings.Join(doc.Prose(outline.Parts[1].Span), "\n")
	if want := "## 1. Rotation\n\n\nWhy.\n\n- **One step.** Issue and revoke.\n- Keep the old one\n  for a minute.\n\n### Timing\n\nWrite `{#sample}`."; text != want {
		t.Errorf("prose is %q, want %q", text, want)
	}
}

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"# A\n\n**Status:** Active\n**Type:** Spec\n\n> In\n> short.\n\nMore.\n":    "> In\n> short.",
		"# A\n\n> Motto.\n\n## 1. Summary\n\nIn short.\n\n## Detail\n\nMore.\n":     "In short.",
		"# 1. A\n\nDate: 2020-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.": "Why.",
		"---\nstatus: active\n---\r\nFirst.\r\n":                                    "First.",
		"# A\n":                                                                     "",
	} {
		doc := markdown.Parse([]byte(text))
		if got := strings.Join(doc.Prose(doc.Summary()), "\n"); got != want {
			t.Errorf("%q is summarised as %q, want %q", text, got, want)
		}
	}
}

// Parts nest, and every anchor leads to one.
func FuzzOutline(f *testing.F) {
	f.Add(divided)
	f.Add("<a id=a></a><a id=b></a> text\n\n# One\n\n# Two {#c}\n\n> {#d}\n")
	f.Fuzz(func(t *testing.T, text string) {
		doc := markdown.Parse([]byte(text))
		outline := doc.Outline()
		doc.Prose(doc.Summary())
		for i, part := range outline.Parts {
			outer := outline.Parts[part.Parent].Span
			if part.Span.Start < outer.Start || part.Span.End > outer.End || part.Body < part.Span.Start || part.Body > part.Span.End {
				t.Fatalf("part %d, %+v, is not within %v", i, part, outer)
			}
			doc.Prose(part.Span)
		}
		for _, anchor := range doc.Anchors {
			if index, ok := outline.IndexOf(anchor.Name); !ok || index < 0 {
				t.Fatalf("#%s leads to no part", anchor.Name)
			}
		}
	})
}

// Whatever the text, Escape gives it back, Fence keeps it in one block, and Quote holds no HTML and leaves no block open.
func FuzzWrite(f *testing.F) {
	for _, text := range []string{"<script>a</script>", "```\n<b>", "\t<b>\n\n````go", "*a* [b](c) `d` &amp; \\", "<div>\n`\n\n<i>`"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(strings.ReplaceAll(text, "\r", ""), "\n")
		written := []byte(strings.Join(slices.Concat(
			[]string{"x" + markdown.Escape(text) + "x", ""}, markdown.Fence(text, lines), markdown.Quote(lines), []string{"", "end"}), "\n"))
		var blocks []string
		tree, ok := markdown.Tree(parser.New(), written)
		if !ok {
			t.Skip("too long to read back")
		}
		_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			kind, parent := node.Kind(), node.Parent()
			if entering && parent != nil && parent.Parent() == nil {
				blocks = append(blocks, kind.String())
			}
			if kind == ast.KindRawHTML || kind == ast.KindHTMLBlock || len(blocks) == 1 && parent.Kind() == ast.KindParagraph && kind != ast.KindText {
				t.Fatalf("%s in %q", kind, written)
			}
			return ast.WalkContinue, nil
		})
		if want := []string{"Paragraph", "CodeBlock", "Blockquote", "Paragraph"}; !slices.Equal(blocks, want) {
			t.Fatalf("%q has blocks %s, want %s", written, blocks, want)
		}
	})
}
