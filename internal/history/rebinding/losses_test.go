package rebinding_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/testkit"
)

// lossesIn commits each text of a Go file in turn, and returns each finding's rule with the construct that it was on.
func lossesIn(t *testing.T, texts []string) string {
	t.Helper()
	commits := []testkit.Files{{"llp/0001-a.md": "# A\n", "llp/0002-b.md": "# B\n"}}
	for _, text := range texts {
		commits = append(commits, testkit.Files{"a.go": "package a\n\nvar v = 1\n\n" + text})
	}
	eng, err := engine.Open(t.Context(), engine.Input{Dir: testkit.History(t, commits...), Backends: []attach.Backend{goast.Backend}})
	if err != nil {
		t.Fatal(err)
	}
	defer eng.Close()
	orphans, err := eng.Orphans(engine.OrphansRequest{History: true})
	if err != nil || len(orphans.Unreadable) > 0 {
		t.Fatal(err, orphans)
	}
	var losses []string
	for _, found := range orphans.Findings {
		loss := string(found.Rule)
		if found.Former != nil {
			loss = fmt.Sprint(loss, " from ", found.Former.Name)
		}
		losses = append(losses, loss)
	}
	return strings.Join(losses, ", ")
}

func TestHowFarAnAnnotationIsFollowed(t *testing.T) {
	const first, second, other = "// ¶ LLP 1: why\n", "// ¶ LLP 2: why\n", "// ¶ LLP 2: what for\n"
	const f, g, added = "func F() {}\n", "func G() {}\n", "func New() {}\n"
	const lost = "displaced from F"
	within := func(body string) string { return "func outer() {\n\tstart()\n\t" + first + body + "}\n" }
	for _, test := range []struct {
		name  string
		texts []string
		want  string
	}{
		{"a new target", []string{first + f, first + added + f, second + added + f}, lost},
		{"a new target and gloss", []string{first + f, first + added + f, other + added + f}, ""},
		{"a new target with no gloss", []string{"// ¶ LLP 1\n" + f, "// ¶ LLP 1\n" + added + f, "// ¶ LLP 2\n" + added + f}, ""},
		{"a second target", []string{first + f, first + added + f, first + second + added + f}, lost},
		{"a new target on other code", []string{first + f + g, first + added + f + g, added + f + second + g}, ""},

		{"the new code is renamed", []string{first + f, first + added + f, first + "func Newer() {}\n" + f}, lost},
		{"the new code is edited", []string{first + f, first + added + f, first + "func New(n int) {}\n" + f}, lost},
		{"it is carried to old code", []string{first + f + g, first + added + f + g, f + first + g}, ""},
		{"it is left for newer code", []string{first + f, first + added + f, added + f + first + g}, ""},
		{"code below an orphan changes", []string{first + f, first + "\n" + f, first + "\n" + "func F(n int) {}\n"}, "orphaned from F"},
		{"a construct is parted from it", []string{first + f, first + "\n" + f}, "orphaned from F"},
		{"an orphan is given code", []string{first + f, first + "\n" + f, first + added + "\n" + f}, ""},
		{"a local variable is renamed", []string{within("\tvar a = 1\n"), within("\tvar b = 1\n"), within("\n\tvar b = 1\n")}, "orphaned from outer.b"},
		{"a local variable is deleted", []string{within("\tvar a = 1\n\tvar b = 2\n"), within("\tvar b = 2\n")}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			if got := lossesIn(t, test.texts); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
