package mention_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

// shop returns a repository that has deleted ADR 3 and docs/gone.md.
func shop(t testing.TB) string {
	dir := testkit.Repository(t, testkit.Files{
		"go.mod":                  "module example.com/acme/shop/v2\n",
		"README.md":               "# Read me\n",
		"docs/adr/0001-cart.md":   "# 1. Cart\n\n## 2. Limits\n\n**Rounding.** Down.\n\n## Long name\n",
		"docs/adr/0002-stock.md":  "# 2. Stock\n\nStatus: Superseded by ADR-1\n",
		"docs/adr/0003-prices.md": "# 3. Prices\n",
		"docs/gone.md":            "# Gone\n\nFor good.\n",
	})
	testkit.Git(t, dir, "rm", "-q", "docs/gone.md", "docs/adr/0003-prices.md")
	testkit.Git(t, dir, "commit", "-qm", "second")
	return dir
}

func mentionsIn(t testing.TB, dir, name, text string) []*check.Reference {
	input := engine.Input{Dir: dir, Overlay: repo.Overlay{dir + "/" + name: []byte(text)}, Backends: []attach.Backend{goast.Backend}}
	eng, err := engine.Open(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	defer eng.Close()
	listing, err := eng.Mentions(true)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(listing.References(), func(m *check.Reference) bool { return m.Place.File != name })
}

func TestStatuses(t *testing.T) {
	dir := shop(t)
	for _, each := range [][3]string{
		{"a.go", "// See ADR-1, adr 001 and ADR0002.", "resolved resolved stale"},
		{"a.go", "// ADRs 001, 002 and 12 apples; ADR 2024-01-05.", "resolved stale"},
		{"a.go", "// as in ADR\r\n// 001, always", "resolved"},
		{"a.go", "// ADR-1#2-limits, ADR-1 §2, ADR-1 §Long name says so", "resolved resolved resolved"},
		{"a.go", "// Follows ADR-1#shipping, ADR-1 §9 and ADR-1 §Shipping.", "not-found not-found not-found"},
		{"a.go", "// ADR-1 §Rounding, ADR-1 §2.4, ADR-1#12, ADR-1#anchor, ADR-1#long-\n// name", "unchecked unchecked unchecked unchecked unchecked"},
		{"a.go", "// ADR-3 and ADR-4, docs/gone.md and docs/never.md", "not-found unchecked not-found unchecked"},
		{"a.go", "// the Billing ADR-1; SDK ADR-3; Billing's ADR-1; ADR-1 of the SDK; upstream ADR 001/002", "unchecked unchecked unchecked unchecked unchecked unchecked"},
		{"a.go", "// the server ADR-7, server ADR-8 and server ADR-1", "unchecked unchecked unchecked"},
		{"a.go", "// the server ADR-1#shipping, but the Shop ADR-1", "unchecked resolved"},
		{"a.go", "// ADR-1:\n// https://example.com/sdk/adr-001-other.md", "unchecked"},
		{"a.go", "// ADR-1:\n// https://example.com/shop/docs/adr/0001-cart.md", "resolved"},
		{"a.go", "// shop/docs/gone.md, other/docs/gone.md, 0001-cart.md", "not-found unchecked resolved"},
		{"a.go", "// docs/*.md, $HOME/docs/gone.md, docs/gone.md.bak, my_adr_1, x/adr-1", ""},
		{"a.go", "var s = `\n// ADR-3\n`\nvar ADR1 = 1", ""},
		{"a.go", "// " + annotation.Tag + " ADR-1: unlike ADR-2\nvar a = 1 // ADR-3 ref-check" + ":ignore", "stale"},
		{"a.yml", "a: \"x # ADR-3\" # ADR-1\nb: docs/gone.md", "resolved"},
		{"docs/a.md", "[ADR-1](adr/0001-cart.md#no) [x][y] <a href=\"gone.md\">\n\n[y]: adr/0002-stock.md", "not-found not-found stale"},
		{"docs/a.md", "[ADR-3](https://example.com/x) [ADR-1]\n\n[ADR-1]: https://example.com/y\n\n```\nADR-3\n```", "unchecked unchecked unchecked"},
	} {
		var statuses []string
		for _, m := range mentionsIn(t, dir, each[0], "package a\n\n"+each[1]+"\n") {
			statuses = append(statuses, string(m.Status))
		}
		if got := strings.Join(statuses, " "); got != each[2] {
			t.Errorf("%q gives %q, want %q", each[1], got, each[2])
		}
	}
}

func FuzzSpans(f *testing.F) {
	f.Add("[ADR 001/002](<adr/0001-cart.md#x> 'y') ![a][b] ADR\n001 §2\n\n[b]: ../a%20b.md?x\n<img src=a.md>")
	dir := testkit.Folder(f, testkit.Files{"docs/adr/0001-cart.md": "# Cart\n"})
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range mentionsIn(t, dir, "docs/a.md", "x\n"+text) {
			if m.Span.Start > m.TargetSpan.Start || m.TargetSpan.Start >= m.TargetSpan.End || m.TargetSpan.End > m.Span.End || m.AnchorSpan.End > m.Span.End {
				t.Errorf("the spans of %q are out of order", m.Raw)
			}
		}
	})
}
