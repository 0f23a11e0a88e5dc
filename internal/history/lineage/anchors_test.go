package lineage

import (
	"testing"

	"github.com/refcheck/ref-check/internal/markdown"
)

func TestReplacementOf(t *testing.T) {
	const hourly, atOnce = "\n\nTokens rotate every hour.\n\n", "\n\nLeaked keys die at once.\n\n"
	for _, test := range []struct {
		name, anchor, before, after, want string
		match                             Match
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
	} {
		between := step{markdown.Parse([]byte(test.before)), markdown.Parse([]byte(test.after))}
		anchor, _ := between.from.Anchor(test.anchor)
		if got := new(Tracer).replacementOf(anchor, between); got.name != test.want || got.match != test.match {
			t.Errorf("%s: got %q (%d), want %q (%d)", test.name, got.name, got.match, test.want, test.match)
		}
	}
}
