package markdown_test

import (
	"encoding/json/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/markdown"
)

var anchorCases = []struct{ text, want string }{
	{"# One — two\n## One — two\n", "one--two one--two-1"},
	{"## A [link](x), `<code>` &amp; ![image](y) <b>_tag_</b>\n", "a-link-code---tag"},
	{"## Title {#id}\n", "id title title-id"},
	{"## Shows `{#sample}`\n", "shows-sample"},
	{"### <a id=\"Own\"></a>Title\n", "own title"},
	{"## 3. Limits\n### 3.2 Size\n## §4 Signs\n## 5th\n", "3-limits 3 32-size 3.2 4-signs 4 5th"},
	{"Under\n=====\n\n> Quoted\n> ---\n\n- item\n- item\n", "under quoted"},
	{"- **Rule** {#in_list}: `{#not}` <span id=any> <a name='old'> <p name=no>\n", "in_list any old"},
	{"<div id=\"block\">\n{#inside} <!-- <a id=\"no\"> {#no} -->\n</div>\n", "block inside"},
	{"---\ntitle: x\n---\n# Body\n", "body"},
	{"```\n# no\n```\n\n    # no\n\n<!--\n# no\n-->\n", ""},
	{"## Cafe\u0301\n", "café"},
	{"## [Defined] later\n\n[Defined]: x\n", "defined-later"},
}

func TestAnchors(t *testing.T) {
	for _, test := range anchorCases {
		for _, text := range []string{test.text, strings.ReplaceAll(test.text, "\n", "\r\n"), strings.TrimSuffix(test.text, "\n")} {
			var names []string
			for _, anchor := range markdown.Parse([]byte(text)).Anchors {
				names = append(names, anchor.Name)
			}
			if got := strings.Join(names, " "); got != test.want {
				t.Errorf("%q defines %q, want %q", text, got, test.want)
			}
		}
	}
}

func TestAnchorsAsRendered(t *testing.T) {
	doc := markdown.Parse([]byte("<h2 align=center>\n  Q&amp;A <em>time</em>\n</h2>\n\n## QA time\n\n<a id=user-content-old></a>\n\n" +
		"## User content rules\n\n## A {: .x k=\"v w\" #short }\n\nText {color: #fff}\n{: #para}\n\n## 👨\u200d🍳 Cooks\n\n<!-- <h3>Hidden</h3> -->\n"))
	for name, want := range map[string]bool{
		"qa-time": true, "qa-time-1": true, "old": true, "user-content-short": true, "a": true, "para": true, "TOP": true,
		"\u200d-cooks": true, "-cooks": true, "rules": false, "fff": false, "hidden": false,
	} {
		if _, got := doc.Anchor(name); got != want {
			t.Errorf("#%s: got %v", name, got)
		}
	}
}

func TestAnchorsLeadToTheirSections(t *testing.T) {
	doc := markdown.Parse([]byte("# Top\n\n## One\n\nText <a id=\"inline\"></a>\n\n### Sub\n\n<a id=\"above\"></a>\n\n## Two\nEnd\n"))
	one := "## One\n\nText <a id=\"inline\"></a>\n\n### Sub\n\n<a id=\"above\"></a>\n\n"
	for name, want := range map[string]string{"ONE": one, "inline": one, "above": "## Two\nEnd\n"} {
		anchor, _ := doc.Anchor(name)
		if got := string(doc.TextOf(doc.SectionOf(anchor))); got != want {
			t.Errorf("#%s leads to %q, want %q", name, got, want)
		}
	}
}

func TestField(t *testing.T) {
	for text, want := range map[string]string{
		"# T\n\n**Type:** Spec\n**Status:** Active\n":           "Active",
		"# T\n\n> - **Status**: Draft\n":                        "Draft",
		"---\nmeta:\n  status: no\nstatus: \"accepted\"\n---\n": "accepted",
		"# T\n\n* Status: proposed\n":                           "proposed",
		"# T\n\n## Body\n\nstatus: prose\n":                     "",
		"# T\n\n**Status of the work** is good\n":               "",
		"# T\n\n```\n**Status:** Superseded\n```\n":             "",
	} {
		if got, _ := markdown.Parse([]byte(text)).Field("Status"); got != want {
			t.Errorf("%q has status %q, want %q", text, got, want)
		}
	}
}

// The recorded slugs are not part of this repository. Two of them depend on the Unicode version.
func TestSlugsRecordedFromGitHub(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/github-slugs.json")
	if err != nil {
		t.Skip(err)
	}
	var recorded []struct{ Name, Input, Expected string }
	if err := json.Unmarshal(data, &recorded, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	var slugger markdown.Slugger
	var differing []string
	for _, slug := range recorded {
		if slugger.Slug(slug.Input) != slug.Expected {
			differing = append(differing, slug.Name)
		}
	}
	t.Logf("%d of %d match; not %q", len(recorded)-len(differing), len(recorded), differing)
	if len(recorded)-len(differing) < 76 {
		t.Fail()
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range anchorCases {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := markdown.Parse([]byte(text))
		for _, anchor := range doc.Anchors {
			if anchor.Offset < 0 || anchor.Offset > len(text) {
				t.Fatalf("%+v is out of bounds", anchor)
			}
			doc.SectionOf(anchor)
		}
		previous := 0
		for _, section := range doc.Sections {
			if !slices.IsSorted([]int{previous, section.Span.Start, section.Body, section.Span.End, len(text)}) {
				t.Fatalf("%+v is out of order or bounds", section)
			}
			previous = section.Span.Start
		}
		doc.Field("Status")
		doc.TextUnder("Status")
	})
}
