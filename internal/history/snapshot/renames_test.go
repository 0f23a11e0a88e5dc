package snapshot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/testkit"
)

// lines returns distinct lines of ten bytes each.
func lines(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "line %05d\n", i)
	}
	return text.String()
}

// boilerplate returns files that hold the same lines. The first also holds a line of its own.
func boilerplate(count int, own string) testkit.Files {
	all := testkit.Files{}
	for i := range count {
		all[fmt.Sprintf("old%02d", i)] = lines(0, 20)
	}
	all["old00"] += own
	return all
}

func TestRenames(t *testing.T) {
	type files = testkit.Files
	text := lines(0, 20)
	for _, test := range []struct {
		name                 string
		kept, deleted, added files
		want                 map[string]string
	}{
		{name: "half alike", deleted: files{"a": text}, added: files{"b": lines(10, 30)}, want: map[string]string{"b": "a"}},
		{name: "less than half alike", deleted: files{"a": text}, added: files{"b": lines(11, 31)}},
		{name: "a third of it", deleted: files{"a": lines(0, 30)}, added: files{"b": lines(0, 10)}, want: map[string]string{"b": "a"}},
		{name: "a copy", kept: files{"a": text}, deleted: files{"c": "other\n"}, added: files{"b": text}},
		{name: "the closer of two", deleted: files{"a": lines(2, 22), "b": text}, added: files{"c": text}, want: map[string]string{"c": "b"}},
		{name: "only one successor", deleted: files{"a": text}, added: files{"b": lines(2, 22), "c": text}, want: map[string]string{"c": "a"}},
		{name: "the same base name", deleted: files{"a": text, "old/b": lines(5, 25)}, added: files{"new/b": text}, want: map[string]string{"new/b": "old/b"}},
		{name: "lines that many have", deleted: boilerplate(32, ""), added: files{"b": text}, want: map[string]string{"b": "old00"}},
		{name: "lines that too many have", deleted: boilerplate(33, ""), added: files{"b": text}},
		{name: "those and a stray line", deleted: boilerplate(33, "x\n"), added: files{"b": text + "x\n" + lines(50, 54)}},
		{name: "those and a twentieth of the rest", deleted: boilerplate(33, "xy\n"), added: files{"b": text + "xy\n" + lines(50, 54)}, want: map[string]string{"b": "old00"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			base, change := files{}, maps.Clone(test.added)
			maps.Copy(base, test.kept)
			for name, text := range test.deleted {
				base[name], change[name] = text, testkit.Deleted
			}
			working, _, err := project.Open(t.Context(), testkit.History(t, base, change))
			if err != nil {
				t.Fatal(err)
			}
			defer working.Close()
			head, err := snapshot.Open(working.Repository, "HEAD")
			if err != nil {
				t.Fatal(err)
			}
			if got := head.Renames(working.Repository, slices.Collect(maps.Keys(test.added))); !maps.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}
