package sectionref

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// Each want is "name|file|key|label" for every citation in the text.
var examples = []struct {
	text string
	want []string
}{
	{"§ Gates", []string{"||Gates|"}},
	{"(§2.1)", []string{"||2.1|"}},
	{"§\u00a0Gates.", []string{"||Gates|"}},
	{"§ Gates, then § Exit; § Log | § Last. Next", []string{"||Gates|", "then||Exit|", "||Log|", "||Last|"}},
	{"§ Gates — all of them", []string{"||Gates|"}},
	{"(§ Gates (closed list) apply) here", []string{"||Gates (closed list) apply|"}},
	{"§ Step 7.5: Review", []string{"||Step 7.5: Review|"}},
	{"**§ Gates** apply", []string{"||Gates|"}},
	{"§ `max_size` option", []string{"||max_size|"}},
	{`"§ Gates" is it`, []string{"||Gates|"}},
	{"<!-- § Gates -->", []string{"||Gates|"}},
	{"§ 設定。次に", []string{"||設定|"}},
	{"> `a.md`\n> §\n> Gates", []string{"|a.md|Gates|"}},
	{"a.md\n\n§ Gates", []string{"||Gates|"}},
	{"`references/a.md § Gates`", []string{"|references/a.md|Gates|"}},
	{"[`a.md`](references/a.md#top) § Gates", []string{"|references/a.md|Gates|"}},
	{"[§ Gates](https://example.com/page)", []string{"|https://example.com/page|Gates|"}},
	{"`deploy`'s `SKILL.md` § Gates", []string{"deploy|SKILL.md|Gates|"}},
	{"deploy's `§ Gates`", []string{"deploy||Gates|"}},
	{"RFC 9110 § 5.3", []string{"|RFC 9110|5.3|"}},
	{`§ Gates's "On failure." paragraph`, []string{"||Gates|On failure."}},
	{"`§ Gates`' **“On\n  failure”** bullet", []string{"||Gates|On failure"}},
	{`§ 5. Review's "Fallback" paragraph`, []string{"||5. Review|Fallback"}},
	{`the "On failure" paragraph`, []string{"the|||On failure"}},
	{"`a.md`'s \"On failure\" paragraph", []string{"|a.md||On failure"}},
	{`write a "why" paragraph`, nil},
	{"§ <Heading>, § Step N, § Step X.1, § M<n>", nil},
	{"§ Step A1, § Mode", []string{"||Step A1|", "||Mode|"}},
	{"the `§` mark, the § sign, §§", nil},
	{"## § A. Review", nil},
}

func TestExtract(t *testing.T) {
	for _, example := range examples {
		var got []string
		for _, c := range Extract(example.text) {
			got = append(got, fmt.Sprintf("%s|%s|%s|%s", c.Name, c.File, c.Key, c.Label))
		}
		if !slices.Equal(got, example.want) {
			t.Errorf("%q gives %q, want %q", example.text, got, example.want)
		}
	}
}

func TestLooksCutOff(t *testing.T) {
	for key, want := range map[string]bool{
		"Gates (all": true, "Rules of the": true, strings.Repeat("é", 121): true,
		"Gates (all)": false, "Plan A": false, strings.Repeat("é", 120): false,
	} {
		if got := (Ref{Key: key}).LooksCutOff(); got != want {
			t.Errorf("%q: got %v", key, got)
		}
	}
}

// FuzzExtract holds that citations are ordered pieces of the text, and that another paragraph changes none of them.
func FuzzExtract(f *testing.F) {
	for _, example := range examples {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, last := Extract(text), -1
		for _, c := range found {
			if c.Span.Start <= last || c.Span.End <= c.Span.Start || c.Span.End > len(text) {
				t.Fatalf("%+v is out of place", c)
			}
			last = c.Span.Start
			if c.Key+c.Label == "" || !strings.Contains(text[c.Span.Start:c.Span.End], c.Key) || strings.ContainsAny(c.Key, "\n`§") {
				t.Fatalf("%+v is not a phrase of the text", c)
			}
			if utf8.ValidString(text) && !utf8.ValidString(c.Key+c.Label) {
				t.Fatalf("%+v splits a character", c)
			}
			FilesBefore(text, c.Span.Start)
		}
		const above = "Another paragraph.\n\n"
		sameWords := func(a, b Ref) bool { return a.String() == b.String() }
		if shifted := Extract(above + text); !slices.EqualFunc(found, shifted, sameWords) {
			t.Fatalf("%+v became %+v below another paragraph", found, shifted)
		}
	})
}
