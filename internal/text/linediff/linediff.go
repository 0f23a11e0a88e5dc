// Package linediff says which lines two versions of a text share. Lines count from 1, and line ends make no difference.
package linediff

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Range is a half-open range of lines. An empty one lies just above line Start.
type Range struct{ Start, End int }

// Len returns the number of lines.
func (r Range) Len() int { return r.End - r.Start }

// Hunk is a run of old lines and the new lines that took their place. Either may be empty.
type Hunk struct{ Old, New Range }

// Diff is the hunks that turn one text into another, in order.
type Diff []Hunk

// Compare compares two decoded texts.
func Compare(before, after []byte) Diff { return Of(lines(before), lines(after)) }

func lines(text []byte) []string {
	all := make([]string, 0, bytes.Count(text, []byte{'\n'})+1)
	for line := range strings.Lines(string(text)) {
		all = append(all, strings.TrimRight(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return all
}

// Of compares two lists of lines.
//
// The library gives up on an exact answer after a hundred changes, and calls the rest changed.
// So it is only asked about the gaps between the lines that are unique to both sides.
func Of(before, after []string) Diff {
	var diff Diff
	var from pair
	for _, to := range append(landmarks(before, after), pair{len(before), len(after)}) {
		if gapBefore, gapAfter := before[from.old:to.old], after[from.new:to.new]; !slices.Equal(gapBefore, gapAfter) {
			for _, change := range lcs.DiffLines(gapBefore, gapAfter) {
				diff = append(diff, Hunk{
					Range{from.old + change.Start + 1, from.old + change.End + 1},
					Range{from.new + change.ReplStart + 1, from.new + change.ReplEnd + 1},
				})
			}
		}
		from = pair{to.old + 1, to.new + 1}
	}
	return diff
}

// pair is the index of one line on each side.
type pair struct{ old, new int }

// landmarks returns the longest series of lines that occur once on each side, and in the same order.
func landmarks(before, after []string) []pair {
	type link struct {
		pair
		previous *link
	}
	var ends []*link // ends[n] closes the best series of length n+1
	for i, j := range twins(before, after) {
		if j < 0 || strings.TrimSpace(before[i]) == "" {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return ends[n].new > j })
		next := &link{pair: pair{i, j}}
		if n > 0 {
			next.previous = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = next
	}
	series := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		series[n] = ends[n].pair
		if n > 0 {
			ends[n-1] = ends[n].previous
		}
	}
	return series
}

// twins gives each old line its index among the new ones, which is negative unless it occurs once on each side.
func twins(before, after []string) []int {
	const absent, repeated = -1, -2
	found, first := make([]int, len(before)), make(map[string]int, len(before))
	for i, line := range before {
		if earlier, seen := first[line]; seen {
			found[earlier], found[i] = repeated, repeated
		} else {
			first[line], found[i] = i, absent
		}
	}
	for j, line := range after {
		switch i, shared := first[line]; {
		case !shared:
		case found[i] == absent:
			found[i] = j
		default:
			found[i] = repeated
		}
	}
	return found
}

// Changed reports whether a line of the new text was changed or added.
func (d Diff) Changed(newLine int) bool { return d.OldLine(newLine) == 0 }

// NewLines returns where a line of the old text went: the one line that equals it or, if it was changed, the lines in its place.
func (d Diff) NewLines(oldLine int) (lines Range, kept bool) {
	return d.follow(oldLine, func(h Hunk) (Range, Range) { return h.Old, h.New })
}

// OldLine returns the number that a line of the new text had, or 0 if it was changed or added.
func (d Diff) OldLine(newLine int) int {
	if lines, kept := d.follow(newLine, func(h Hunk) (Range, Range) { return h.New, h.Old }); kept {
		return lines.Start
	}
	return 0
}

func (d Diff) follow(line int, sides func(Hunk) (from, to Range)) (Range, bool) {
	next := sort.Search(len(d), func(i int) bool {
		from, _ := sides(d[i])
		return from.Start > line
	})
	if next > 0 {
		from, to := sides(d[next-1])
		if line < from.End {
			return to, false
		}
		line += to.End - from.End
	}
	return Range{line, line + 1}, true
}
