package htmlreport

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// outline writes prose as tag(children), for comparison.
func outline(nodes []prose) string {
	var out strings.Builder
	for _, node := range nodes {
		if node.Number != nil {
			out.WriteString(strconv.Itoa(*node.Number))
		}
		if content := node.Text + outline(node.Children); node.Tag == "" {
			out.WriteString(content)
		} else {
			out.WriteString(node.Tag + "(" + strings.TrimSpace(content) + ")")
		}
	}
	return out.String()
}

var testLabels = linkLabelsIn([]byte("[The Spec]: spec.md\n  [rfc]: https://example.com\n[^1]: a note\n"))

var proseCases = map[string]string{
	"4. a\n\n6. b\n7. c":        "ol(4li(p(a))6li(p(b))7li(p(c)))",
	"> 0. a\n> 0. b\n>    3. c": "blockquote(ol(0li(p(a))1li(p(b 3. c))))",
	"<a id=\"x\"></a>\n\nSee <a href=y>this</a>.\n\n<a name=z>":  "p(See this.)",
	"[words][rfc], [the\nspec][] and [RFC], not [other] or [^1]": "p(words, the spec and RFC, not [other] or [^1])",
	"~~once~~ now":                           "p(del(once) now)",
	"One *two*\n**three** `<four>`":          "p(One em(two) strong(three) code(<four>))",
	"1. a\n2. b\n\n> c":                      "ol(1li(p(a))2li(p(b)))blockquote(p(c))",
	"[words](x.md) ![picture](x.png) <b>":    "p(words picture <b>)",
	"```go\na < b\n```":                      "pre(a < b)",
	"| a | b |\n|---|--:|\n| - | `x\\|y` |":  "table(tr(th(a)th(b))tr(td(-)td(code(x|y))))",
	"| a | b |\n|---|---|\n| - | - |":        "table(tr(th(a)th(b))tr(td(-)td(-)))",
	"a | b\n-|-\nc | d":                      "table(tr(th(a)th(b))tr(td(c)td(d)))",
	"| a | row |\n| with no | header |":      "table(tr(td(a)td(row))tr(td(with no)td(header)))",
	"| not a table\nbut a paragraph\x1b[31m": `p(| not a table but a paragraph\x1b[31m)`,
}

func TestProse(t *testing.T) {
	for text, want := range proseCases {
		if got := outline(proseOf(strings.Split(text, "\n"), testLabels)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestProseTooLongToParseIsShownAsItIs(t *testing.T) {
	if long := strings.Repeat("[a](", 20_000); outline(proseOf([]string{long}, nil)) != "pre("+long+")" {
		t.Error("it was parsed")
	}
}

func FuzzProse(f *testing.F) {
	for text := range proseCases {
		f.Add(text)
	}
	f.Add(strings.Repeat("> ", 100) + "deep")
	harmless := []string{"", "p", "h4", "blockquote", "ul", "ol", "li", "em", "del", "strong", "code", "pre", "table", "tr", "th", "td"}
	f.Fuzz(func(t *testing.T, text string) {
		var visit func(nodes []prose, depth int)
		visit = func(nodes []prose, depth int) {
			for _, node := range nodes {
				if !slices.Contains(harmless, node.Tag) || depth > 2*deepest {
					t.Fatalf("<%s> at depth %d", node.Tag, depth)
				}
				visit(node.Children, depth+1)
			}
		}
		visit(proseOf(strings.Split(text, "\n"), testLabels), 0)
	})
}
