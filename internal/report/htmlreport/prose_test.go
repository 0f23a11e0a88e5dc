package htmlreport

import (
	"slices"
	"strings"
	"testing"
)

// outline writes prose as tag(children), for comparison.
func outline(nodes []prose) string {
	var out strings.Builder
	for _, node := range nodes {
		if content := node.Text + outline(node.Children); node.Tag == "" {
			out.WriteString(content)
		} else {
			out.WriteString(node.Tag + "(" + strings.TrimSpace(content) + ")")
		}
	}
	return out.String()
}

var proseCases = map[string]string{
	"One *two*\n**three** `<four>`":          "p(One em(two) strong(three) code(<four>))",
	"1. a\n2. b\n\n> c":                      "ol(li(p(a))li(p(b)))blockquote(p(c))",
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
		if got := outline(proseOf(strings.Split(text, "\n"))); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestProseTooLongToParseIsShownAsItIs(t *testing.T) {
	if long := strings.Repeat("[a](", 20_000); outline(proseOf([]string{long})) != "pre("+long+")" {
		t.Error("it was parsed")
	}
}

func FuzzProse(f *testing.F) {
	for text := range proseCases {
		f.Add(text)
	}
	f.Add(strings.Repeat("> ", 100) + "deep")
	harmless := []string{"", "p", "h4", "blockquote", "ul", "ol", "li", "em", "strong", "code", "pre", "table", "tr", "th", "td"}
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
		visit(proseOf(strings.Split(text, "\n")), 0)
	})
}
