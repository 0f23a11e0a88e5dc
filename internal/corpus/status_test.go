package corpus

import (
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
)

var testGrammar = &annotation.Grammar{Series: []string{ADR, LLP}}

func statusOf(name, text string) Status {
	return (&Page{Index: Parse(name, []byte(text)), Path: name}).readStatus()
}

func section(status string) string {
	return "# Cache\n\n## Status\n\n" + status + "\n\n## Context\n\nRejected.\n"
}

func TestRetired(t *testing.T) {
	for text, want := range map[string]string{
		section("Declined"):                                         "declined",
		section("**Withdrawn** by its author"):                      "withdrawn",
		section("❌ `Rejected` in favour of ADR 12"):                 "rejected ADR 0012",
		section("Rejected. See ADR 12 for the reasons."):            "rejected",
		section("Reverted"):                                         "reverted",
		section("~~Accepted~~ Deprecated"):                          "deprecated",
		section("Accepted, later superseded by ADR-9"):              "superseded ADR 0009",
		section("Accepted (replaced by ADR-9)"):                     "superseded ADR 0009",
		section("Accepted → Deprecated"):                            "deprecated",
		section("Deprecated - superseded by ADR-9"):                 "deprecated ADR 0009",
		section("- 2021-02-03: Accepted\n- 2023-04-05: Deprecated"): "deprecated",
		section("- [ ] Accepted\n- [x] Rejected"):                   "rejected",
		section("This decision has been superseded by\nADR-9."):     "superseded ADR 0009",
		section("Superseded. See ADR-9."):                           "superseded ADR 0009",
		section("[Superseded](0009-b.md)"):                          "superseded ADR 0009",
		section("Superseded by ADR-9 section 2"):                    "superseded ADR 0009",
		section("Accepted\n\nAmends [1. A](0001-a.md)\n\nSuperceded by [9. Only parts. Of it](0009-b.md)"): "superseded ADR 0009",
		"---\nstatus: \"superseded by ADR-0009\"\n---\n# Cache\n":                                          "superseded ADR 0009",
		"# Cache\n\n- Status: superseded by [b](20240102-b.md)\n":                                          "superseded ADR 20240102",
		"# Cache\n\n**Status:** Superseded\n**Superseded-by:** 0009\n":                                     "superseded ADR 0009",
		"# Cache\n\n| Status | Obsolete |\n|-|-|\n| Date | 2024 |\n":                                       "obsolete",
		"# Cache\n\n| Date | Status |\n|-|-|\n| 2024 | Rejected |\n":                                       "rejected",
		"# Cache\n\n| | |\n|-|-|\n| **Status** | Superseded |\n| Superseded by | ADR-9 |\n":                "superseded ADR 0009",
		"# Cache\n\n## Status: rejected\n":                                                                 "rejected",
		"# Cache\n\n## 1. Status\n\nAbandoned\n":                                                           "abandoned",
		"# Cache\n\n## Metadata\n\n- **Status**: Rejected\n\n## Context\n":                                 "rejected",
		"# Cache [DEPRECATED]\n":                                                                           "deprecated",
		"# Cache\n\n> **Note:** This ADR is superseded by ADR-9.\n\n## Context\n":                          "superseded ADR 0009",
	} {
		for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			status := statusOf("adr/0002-cache.md", saved)
			got := status.Word
			if successor, ok := status.Successor(testGrammar, ADR); ok {
				got += " " + successor.Target.String()
			}
			if got != want || !status.Retired() {
				t.Errorf("%q: got %q, want %q", saved, got, want)
			}
		}
	}
}

func TestInForce(t *testing.T) {
	for _, text := range []string{
		section("Partly superseded"),
		section("Superseded in part by ADR-9"),
		section("Accepted (partially superseded by ADR-9)"),
		section("Accepted. The storage layout was\nsuperseded by ADR-9."),
		section("Accepted. Superseded by ADR-9 for Windows."),
		section("Accepted\n\n§3 superseded by ADR-9"),
		section("Accepted\n\n[ADR-1](0001-a.md) superseded by this one"),
		section("Accepted\n\nSupersedes [1. Deprecated flags](0001-a.md)"),
		section("Accepted\n\nRejected alternatives are listed below."),
		section("Accepted\n\n**Superseded by:** N/A"),
		section("Accepted\n\nSuperseded by: —"),
		section("Accepted <!-- or: Rejected -->"),
		section("Dropped support for the old format in v2."),
		section("{Deprecated|Proposed|Accepted}"),
		section("Rejected / Proposed / Accepted"),
		section("- [x] Accepted\n- [ ] Rejected"),
		"# Cache\n\n## Status\n\nAccepted\n\n## Options\n\n### Disk\n\n**Status:** Rejected\n",
		"# Cache\n\n## Context\n\n## Options\n\n### Disk\n\n#### Status\n\nRejected\n",
		"# Cache\n\n## Context\n\n## Options\n\n**Status:** Rejected\n",
		"# Cache\n\n| Option | Status |\n|-|-|\n| Disk | Rejected |\n| Memory | Accepted |\n",
		"# Deprecated flags (a plan)\n\nDeprecated flags pile up.\n",
		"# Cache\n\n```\nStatus: rejected\n```\n",
	} {
		if status := statusOf("adr/0002-cache.md", text); status.Retired() {
			t.Errorf("%q is read as %s", text, status.Word)
		}
	}
}

func TestOtherFormats(t *testing.T) {
	for name, text := range map[string]string{
		"a.rst":  "=====\nCache\n=====\n\nStatus\n******\n\nRejected\n\n.. _size-limit:\n\nThe size\n********\n",
		"b.rst":  "Cache\n#####\n\n:Status: Rejected\n\n.. _size-limit:\n\nThe size\n--------\n",
		"c.adoc": "= Cache\n\n== Status\n\nRejected\n\n----\n== Code\n----\n\n[[size-limit]]\n== The size\n",
		"d.adoc": "= Cache\n:status: rejected\n\n[#size-limit]\n== The size\n",
	} {
		page := Parse(name, []byte(text))
		_, label := page.Anchor("size-limit")
		_, heading := page.Anchor("the-size")
		_, code := page.Anchor("code")
		if word := statusOf(name, text).Word; word != "rejected" || !label || !heading || code || page.Title() != "Cache" {
			t.Errorf("%s: status %q, title %q, anchors %v", name, word, page.Title(), page.Anchors)
		}
	}
}

func TestANumberedRSTHeadingIsNoList(t *testing.T) {
	page := Parse("a.rst", []byte("==========\n 2. Queue\n==========\n\n1) Retry policy\n---------------\n\n1. First\n2. Second\n"))
	if len(page.Sections) != 2 || page.Title() != "2. Queue" || page.Sections[1].Title != "1) Retry policy" {
		t.Fatalf("the sections are %v", page.Sections)
	}
	for _, name := range []string{"2-queue", "1-retry-policy", "1"} {
		if _, has := page.Anchor(name); !has {
			t.Errorf("%s is not among %v", name, page.Anchors)
		}
	}
}

func FuzzStatus(f *testing.F) {
	f.Add(section("Accepted, replaced by [9. B](0009-b.md)"))
	f.Add("| Status | İ |\n|-|-|\n| Superseded → é | x |\n")
	f.Add("===\nA\n===\n\n.. _a:\n\n[[b]]\n== Status\n\nRejected")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.md", "a.rst", "a.adoc"} {
			status := statusOf(name, text)
			if _, named := status.Successor(testGrammar, ADR); named && !status.Retired() {
				t.Errorf("%s is %s, yet has a successor", name, status.Word)
			}
		}
	})
}
