package linediff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	for _, test := range []struct {
		name, before, after string
		want                Diff
	}{
		{"line ends", "a\r\nb\r\n", "a\nb", nil},
		{"new text", "", "a\nb\n", Diff{{Range{1, 1}, Range{1, 3}}}},
		{"removed", "a\nb\nc\n", "a\nc\n", Diff{{Range{2, 3}, Range{2, 2}}}},
		{"changed and added", "a\nb\nc\n", "a\nB\nc\nd\n", Diff{{Range{2, 3}, Range{2, 3}}, {Range{4, 4}, Range{4, 5}}}},
	} {
		if got := Compare([]byte(test.before), []byte(test.after)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestThousandsOfChangesStayExact(t *testing.T) {
	var before, after []string
	for i := range 3000 {
		before = append(before, fmt.Sprint("kept ", i), "", fmt.Sprint("old ", i))
		after = append(after, fmt.Sprint("kept ", i), "", fmt.Sprint("new ", i))
	}
	diff := Of(before, after)
	for line := 1; line <= len(after); line++ {
		if diff.Changed(line) != (line%3 == 0) {
			t.Fatalf("line %d: changed is %v", line, diff.Changed(line))
		}
	}
}

// FuzzOf holds that the hunks rebuild the new text, and that a kept line maps to its equal and back.
func FuzzOf(f *testing.F) {
	f.Add("abcabba", "cbabac")
	f.Add("abcdefg", "gbxcfde")
	f.Add("", "a")
	f.Fuzz(func(t *testing.T, a, b string) {
		before, after := strings.Split(a, ""), strings.Split(b, "")
		diff, rebuilt := Of(before, after), slices.Clone(before)
		for _, hunk := range slices.Backward(diff) {
			rebuilt = slices.Replace(rebuilt, hunk.Old.Start-1, hunk.Old.End-1, after[hunk.New.Start-1:hunk.New.End-1]...)
		}
		if !slices.Equal(rebuilt, after) {
			t.Fatalf("%v rebuilds %q", diff, rebuilt)
		}
		for i, text := range before {
			if lines, kept := diff.NewLines(i + 1); kept {
				line := lines.Start
				if back := diff.OldLine(line); after[line-1] != text || back != i+1 {
					t.Fatalf("%v takes line %d to %d and back to %d", diff, i+1, line, back)
				}
			}
		}
	})
}
