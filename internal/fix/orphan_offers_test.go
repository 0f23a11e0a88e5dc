package fix_test

import (
	"testing"

	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

const (
	noRepair     = "orphaned:"
	offersGap    = "orphaned: Close the blank line"
	surelyTheGap = offersGap + "!"
)

// versionsOf gives one file each of some texts in turn.
func versionsOf(name, start string, texts ...string) history {
	changes := history{{"llp/0001-a.md": tokensPage, "offline.md": keysPage}}
	for _, text := range texts {
		changes = append(changes, testkit.Files{name: start + text})
	}
	return changes
}

func TestOffersForAnOrphan(t *testing.T) {
	code := func(texts ...string) history { return versionsOf("a.go", "package a\n\nvar v = 1\n\n", texts...) }
	const onG, aboveF = "// ¶ LLP 1\nfunc G() {}\n\nfunc F() {}\n", "// ¶ LLP 1\n\nfunc F() {}\n"
	testOffers(t, []offerCase{
		{name: "above a function", history: code(aboveF), want: surelyTheGap},
		{name: "with prose after it", history: code("// ¶ LLP 1\n// Some words.\n\nfunc F() {}\n"), want: surelyTheGap},
		{name: "a target that reads like a directive", history: code("// ¶ offline.md\n\nfunc F() {}\n"), want: surelyTheGap},
		{name: "in a note", history: code("// Some words.\n// ¶ LLP 1\n\nfunc F() {}\n"), want: offersGap},
		{name: "above a constant", history: code("// ¶ LLP 1\n\nconst C = 1\n"), want: offersGap},
		{name: "above a variable", history: code("// ¶ LLP 1\n\nvar w = 1\n"), want: offersGap},
		{name: "above a statement", history: code("func F() {\n\tf()\n\t// ¶ LLP 1\n\n\tg()\n}\n"), want: offersGap},
		{name: "above commented-out code", history: code("// ¶ LLP 1\n// func G() {}\n\nfunc F() {}\n"), want: noRepair},
		{name: "above another comment", history: code("type T interface {\n\tG()\n\t// ¶ LLP 1\n\n\t// F does.\n\tF()\n}\n"), want: surelyTheGap},
		{name: "above another gap", history: code("// ¶ LLP 1\n\n// Some words.\n\nfunc F() {}\n"), want: noRepair},
		{name: "it was on that constant", history: code("// ¶ LLP 1\nconst C = 1\n", "// ¶ LLP 1\n\nconst C = 1\n"), want: surelyTheGap},
		{name: "it was on another function", history: code(onG, aboveF), want: offersGap},
		{name: "it was on another function long ago", history: code(onG, aboveF, "// ¶ LLP 1\n\nfunc F() { f() }\n"), want: offersGap},
		{name: "it had only slid to this function", history: code(onG, "// ¶ LLP 1\nfunc F() {}\n", aboveF), want: offersGap},
		{name: "a note that was on that function", history: code("// Words.\n// ¶ LLP 1\nfunc F() {}\n", "// Words.\n// ¶ LLP 1\n\nfunc F() {}\n"), want: surelyTheGap},
		{name: "it never was on any", history: code(aboveF, "// ¶ LLP 1\n\nfunc F() { f() }\n"), want: surelyTheGap},
		{name: "another annotation was there", history: code(onG, "// ¶ LLP 1#rotation\n\nfunc F() {}\n"), want: surelyTheGap},
		{name: "a function that holds a C", history: code("// ¶ LLP 1\n\nfunc F() { f(\"C\") }\n"), want: surelyTheGap},
		{name: "above an import", history: versionsOf("a.go", "package a\n\n", "import (\n\t\"io\"\n\t// ¶ LLP 1\n\n\t\"os\"\n)\n"), want: surelyTheGap},
		{name: "above an import declaration", history: versionsOf("a.go", "package a\n\nimport \"io\"\n\n", "// ¶ LLP 1\n\nimport \"os\"\n"), want: surelyTheGap},
		{name: "above cgo's import", history: versionsOf("a.go", "package a\n\n", "import (\n\t\"io\"\n\t// ¶ LLP 1\n\n\t\"C\"\n)\n"), want: noRepair},
	})
}

func TestOffersForAnOrphanInJavaScript(t *testing.T) {
	if !treesitter.Available {
		t.Skip("JavaScript needs tree-sitter")
	}
	code := func(texts ...string) history { return versionsOf("a.js", "start()\n\n", texts...) }
	testOffers(t, []offerCase{
		{name: "a function comes only later", history: code("// ¶ LLP 1\n\nrun()\nfunction f() {}\n"), want: offersGap},
		{name: "it was on a function", history: code("// ¶ LLP 1\nfunction f() {}\n\nrun()\n", "// ¶ LLP 1\n\nrun()\n"), want: offersGap, evidence: "was on"},
		{name: "an import that is not cgo's", history: code("// ¶ LLP 1\n\nimport c from \"C\"\n"), want: offersGap},
	})
}
