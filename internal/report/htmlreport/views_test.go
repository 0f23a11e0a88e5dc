package htmlreport_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/refcheck/ref-check/internal/testkit"
)

// manual is a project with a shared number, a long document and a long line.
func manual(t testing.TB) string {
	t.Helper()
	var steps, code strings.Builder
	for i := range 30 {
		fmt.Fprintf(&steps, "Step %d.\n", i+1)
		fmt.Fprintf(&code, "\n// %s LLP 42#steps\nfunc Step%d() {}\n\n// %[1]s LLP 196\nfunc Other%[2]d() {}\n\n// %[1]s LLP 196\nvar V%[2]d int\n", tag, i)
	}
	return testkit.Folder(t, testkit.Files{
		"llp/0042-guide.md": "# Guide\n\n## Steps\n\n<!-- a\ncomment -->\n" + steps.String() + "\n## Parts\n\n### Wheels {#round}\n\n3. Third\n4. ~~Fourth~~ [here][far]\n\n" +
			"## Spare\n\nNobody cites these words.\n\n[far]: https://example.com\n",
		"llp/0196-later.md": "# After LLP 42\n",
		"llp/0099-first.md": "# First\n\n## Alpha\n",
		"llp/0099-other.md": "# Other\n\n## Beta\n",
		"steps.go":          "package a\n" + code.String(),
		"a.go": fmt.Sprintf("package a\n\n// %s LLP 99\nvar Either int\n\n// %[1]s LLP 99#alpha\nvar First int\n\n// %[1]s LLP 42#wheels\n\nfunc Roll() {}\n\n"+
			"var Long = %q // %[1]s LLP 7: far along\n", tag, strings.Repeat("é", 400)),
	})
}

func (b *browser) visit(address string) {
	b.Helper()
	b.until(`location.hash = args[0]`, address)
}

func TestTheViewsOfAManual(t *testing.T) {
	shared := open(t, manual(t))
	for name, test := range map[string]func(b *browser){
		"a shared number is under each document that it may mean": func(b *browser) {
			b.visit("#map?document=llp/0099-other.md")
			b.shows(".citation .construct", "Either")
			b.shows(".notice", "also claimed by llp/0099-first.md")
			b.click(".notice a")
			b.shows(".citation .construct", "Either", "First")
		},
		"tiles count findings and filter them": func(b *browser) {
			b.shows(".verdict, .totals .broken", "3 findings must be fixed", "3 Broken")
			b.click(".totals .broken")
			b.shows(".finding .rule", "missing-document", "duplicate-number", "duplicate-number")
			b.click(".totals .hint")
			b.shows(".empty, .totals [aria-current=true]", "Hints", "Nothing matches")
			b.click(".totals .hint")
			b.shows("[role=status]", "4 findings")
		},
		"a long line is shown around its reference": func(b *browser) {
			b.visit("#findings?rule=missing-document")
			b.shows(".marked", `éé" // `+tag+" LLP 7: far along")
		},
		"quoted Markdown reads as it does in the document": func(b *browser) {
			b.visit("#map?document=llp/0042-guide.md&section=wheels")
			b.shows(".prose li[value='3'], .prose li[value='4']", "Third", "Fourth here")
			b.shows(".prose del", "Fourth")
			b.visit("#map?document=llp/0042-guide.md&section=steps")
			b.shows(".prose .quiet", "6 more lines in llp/0042-guide.md:31")
		},
		"every section opens onto something": func(b *browser) {
			b.visit("#map?document=llp/0042-guide.md&section=spare")
			b.shows(".prose, .empty", "Nobody cites these words.", "Nothing cites “Spare”")
			b.visit("#map?document=llp/0042-guide.md&section=parts")
			b.shows(".subsections a", "Wheels")
		},
		"an orphan has its construct, its repair and its section": func(b *browser) {
			b.visit("#orphans")
			b.shows(".advice p", "Probably meant for function Roll, on line 11. Put it directly above")
			b.click(".advice a")
			b.shows(".pane h3", "Wheels")
		},
		"the map is searched by number and anchor": func(b *browser) {
			b.visit("#map")
			b.shows(".document > .step strong", "LLP 0196", "LLP 0042", "LLP 0099", "LLP 0007", "LLP 0099")
			b.search("LLP 42")
			b.shows(".document > .step strong", "LLP 0042", "LLP 0196")
			b.press("#whe")
			b.shows(".document .step", "LLP 0042", "#round")
			b.press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
			b.shows(".pane h3", "Wheels")
			b.visit("#map?text=round")
			b.shows(".document > .step strong", "LLP 0042")
		},
		"an address that no longer applies says so": func(b *browser) {
			for address, want := range map[string]string{
				"#findings?rule=superseded": "no rule “superseded”", "#map?document=llp/0001-gone.md": "no document “llp/0001-gone.md”",
				"#map?document=llp/0042-guide.md&section=gone": "no section “gone”", "#map?show=odd": "no show “odd”", "#elsewhere": "no view “elsewhere”",
			} {
				b.visit(address)
				b.shows("[role=alert]", want)
			}
		},
		"Back returns to the place in a document": func(b *browser) {
			b.visit("#map?document=llp/0042-guide.md")
			b.until(`document.querySelector('.citation') && (scrollTo(0, 700), scrollY === 700)`)
			b.visit("#map?document=llp/0042-guide.md&section=spare")
			b.until(`document.querySelector('.empty') && scrollY < 700`)
			b.until(`history.back() ?? true`)
			b.until(`document.querySelector('.citation') && scrollY === 700`)
		},
		"Enter in the search field reaches the results": func(b *browser) {
			b.search("Roll" + kb.Enter)
			b.shows("summary:focus", "orphaned")
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := &browser{t, shared.ctx, shared.address}
			b.load()
			test(b)
		})
	}
}

func TestADisplacedAnnotationIsAmongTheOrphans(t *testing.T) {
	const comment, code = "package a\n\n// " + tag + " LLP 1\n", "func Old() int { return 1 }\n"
	dir := testkit.Repository(t, testkit.Files{"llp/0001-a.md": "# A\n", "a.go": comment + code})
	if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte(comment+"func New() {}\n\n"+code), 0o600); err != nil {
		t.Fatal(err)
	}
	b := open(t, dir, "--base=HEAD")
	b.visit("#orphans")
	b.shows(".scope, .advice p", "function New", "Meant for function Old, on line 6.")
}
