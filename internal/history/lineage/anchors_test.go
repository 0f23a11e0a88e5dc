package lineage

import (
	"testing"

	"github.com/refcheck/ref-check/internal/markdown"
)

func TestReplacementOf(t *testing.T) {
	const hourly, atOnce = "\n\nTokens rotate every hour.\n\n", "\n\nLeaked keys die at once.\n\n"
	for _, test := range []struct {
		name, anchor, before, after, want string
		match                             Overlap
	}{
		{"renamed", "a", "## A" + hourly, "## Zebra" + hourly, "zebra", SameWords},
		{"renamed and swapped", "a", "## A" + hourly + "## B" + atOnce, "## X" + atOnce + "## Y" + hourly, "y", SameWords},
		{"among twins", "b", "## A" + hourly + "## B" + hourly, "## X" + hourly + "## Y" + hourly, "y", SameWords},
		{"only subsections", "a", "## A\n### Sub" + hourly, "## X\n### Sub" + hourly, "x", SameWords},
		{"a section number", "3", "## 3. A" + hourly, "## 4. A" + hourly, "4", SameWords},
		{"a declared id", "a", "## T {#a}" + hourly, "## T {#x}" + hourly, "x", SameWords},
		{"an id in a list", "a", "## T\n\n- {#a} rotate hourly\n- {#b} revoke now\n", "## T\n\n- {#x} rotate hourly\n- {#y} revoke now\n", "x", SameWords},
		{"an id that was dropped", "a", "## T\n\n<a id=\"a\"></a>Rotate hourly." + atOnce, "## T\n\nRotate hourly." + atOnce, "t", Merged},
		{"replaced", "a", "## A" + hourly, "## X" + atOnce, "x", SamePlace},
		{"merged", "b", "## A" + hourly + "## B" + atOnce, "## A" + hourly + atOnce, "a", Merged},
		{"deleted", "a", "## A" + hourly + "## B" + atOnce, "## B" + atOnce, "", Unrelated},
		{"deleted beside its twin", "a", "## A" + hourly + "## B" + hourly, "## B" + hourly, "", Unrelated},
		{"half of the words", "a", "## A\n\na b\n", "## X\n\na b c d\n", "x", SameWords},
		{"less than half of the words", "a", "## A\n\na b c\n", "## X\n\na b c d e f g\n", "x", SamePlace},
		{"only numbers", "a", "## A\n\n200 204\n", "## X\n\n200 204\n", "x", SameWords},
		{"a subsection was rewritten", "a", "## A" + hourly + "### Sub" + atOnce, "## X" + hourly + "### Sub\n\na b c d e f g\n", "x", SameWords},
		{
			"the very words outweigh the place", "a", "## A\n\na b c d e f g h\n\n## B" + hourly,
			"## X\n\na b c d e f g h i j k\n\n## B" + hourly + "## Y\n\nh g f e d c b a\n", "y", SameWords,
		},
		{"an id dropped from a heading", "a", "## T {#a}" + hourly, "## T" + hourly, "t", SameWords},
		{"an id dropped, with the text", "a", "## T {#a}" + hourly, "## T" + atOnce, "", Unrelated},
		{"an id that cannot be cited", "a", "<a id=\"a\"></a>Rotate hourly.\n", "<a id=\"x y\"></a>Rotate hourly.\n", "", Unrelated},
		{"an id gives way to a numbered heading", "a", "## T {#a}" + hourly, "## 3. X" + hourly, "3-x", SameWords},
		{"an id on a line of its own", "a", "{#a}" + hourly, "{#x}" + hourly, "x", SameWords},
		{"an id over other words", "a", "Intro.\n\n{#a} rotate hourly\n", "Intro.\n\n{#x} revoke now\n", "x", SamePlace},
		{"a heading gives way to an id", "a", "## A" + hourly, "{#x} revoke now\n", "", Unrelated},
		{"deleted, and another added", "a", "## A" + hourly + "## B" + atOnce, "## B" + atOnce + "## X\n\nOther words.\n", "", Unrelated},
		{"a twin only changed its number", "a", "## A" + hourly + "## B" + atOnce + "## 1.2 C" + hourly, "## B" + atOnce + "## 12 C" + hourly, "", Unrelated},
		{"an empty one deleted", "a", "## A\n\n## B" + atOnce, "## B" + atOnce + "## X" + hourly, "", Unrelated},
		{"merged into a paragraph", "b", "{#a} c d e f g\n\n## B\n\nh i\n", "{#a} c d e f g h i\n", "", Unrelated},
		{"merged into a new section", "a", "## A\n\nh i\n\n## B" + atOnce, "## B" + atOnce + "## X\n\nc d e f g h i\n", "x", Merged},
		{"nine words in ten merged", "b", "## A" + hourly + "## B\n\na b c d e f g h i j\n", "## A" + hourly + "a b c d e f g h i\n", "a", Merged},
		{"eight words in ten merged", "b", "## A" + hourly + "## B\n\na b c d e f g h i j\n", "## A" + hourly + "a b c d e f g h\n", "", Unrelated},
	} {
		between := step{markdown.Parse([]byte(test.before)), markdown.Parse([]byte(test.after))}
		anchor, _ := between.from.Anchor(test.anchor)
		if got := new(Tracer).replacementOf(anchor, between); got.name != test.want || got.match != test.match {
			t.Errorf("%s: got %q (%d), want %q (%d)", test.name, got.name, got.match, test.want, test.match)
		}
	}
}
