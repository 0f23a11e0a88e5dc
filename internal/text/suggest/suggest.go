// Package suggest finds the names nearest to a mistyped one.
package suggest

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Index holds the names that exist. It is safe for concurrent use.
type Index struct {
	// A mistyped name usually keeps its start or its end, so in a large index
	// only its neighbours in these two orders are measured.
	byStart, byEnd []string
}

const (
	// neighbours is how many names on each side of a word, in each order, are measured in a large index.
	neighbours = 12
	largeIndex = 400
	// MaxLength bounds the quadratic cost of one comparison.
	MaxLength = 200
)

// NewIndex indexes names.
func NewIndex(names []string) *Index {
	index := &Index{byStart: slices.Compact(slices.Sorted(slices.Values(names)))}
	if len(index.byStart) > largeIndex {
		index.byEnd = slices.SortedFunc(slices.Values(index.byStart), compareEnds)
	}
	return index
}

// Len returns the number of distinct names.
func (x *Index) Len() int { return len(x.byStart) }

func compareEnds(a, b string) int {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a[i] != b[j] {
			return cmp.Compare(a[i], b[j])
		}
	}
	return cmp.Compare(len(a), len(b))
}

func (x *Index) candidates(word string) []string {
	if x.byEnd == nil {
		return x.byStart
	}
	around := func(names []string, compare func(a, b string) int) []string {
		at, _ := slices.BinarySearchFunc(names, word, compare)
		return names[max(0, at-neighbours):min(len(names), at+neighbours)]
	}
	names := slices.Concat(around(x.byStart, strings.Compare), around(x.byEnd, compareEnds))
	slices.Sort(names)
	return slices.Compact(names)
}

// Match is a name and how like the word it is.
type Match struct {
	Name string
	// Near is set when the word is plausibly a slip for this name.
	Near bool
	// distance is 0 for the same name and 1 for one with nothing in common.
	distance float64
}

// Nearest returns up to limit names, the most alike first.
func (x *Index) Nearest(word string, limit int) []Match {
	folded := fold(word)
	matches := make([]Match, 0, min(limit, x.Len())+1)
	for _, name := range x.candidates(word) {
		match := Match{Name: name, distance: distanceBetween(folded, fold(name))}
		at := len(matches)
		for at > 0 && matches[at-1].distance > match.distance {
			at--
		}
		matches = slices.Insert(matches, at, match)
		matches = matches[:min(limit, len(matches))]
	}
	for i, match := range matches {
		matches[i].Near = match.distance <= nearDistance && !differsInNumberOnly(folded, fold(match.Name))
	}
	return matches
}

func fold(name string) string { return strings.ToLower(name[:min(len(name), MaxLength)]) }

// nearDistance is the share of a name that may differ in a near miss.
const nearDistance = 0.3

func distanceBetween(a, b string) float64 {
	short, long := a, b
	if len(short) > len(long) {
		short, long = long, short
	}
	edits := levenshtein.ComputeDistance(a, b)
	if edits == 2 && isTransposition(a, b) {
		edits = 1
	}
	distance := float64(edits) / float64(max(1, utf8.RuneCountInString(long)))
	// A heading that was shortened or extended is near, and nearer if its start and more of it are kept.
	switch {
	case len(short) < 3:
	case strings.HasPrefix(long, short):
		distance = min(distance, nearDistance*(1+distance)/3)
	case !strings.Contains(long, short):
	case strings.Contains(long, "-"+short), strings.Contains(long, " "+short):
		distance = min(distance, nearDistance*(2+distance)/3)
	}
	return distance
}

func isTransposition(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// differsInNumberOnly is true of "phase-2" and "phase-3", which are different things however alike they look.
// A change to a leading number is a renumbered heading, provided that words follow it.
func differsInNumberOnly(a, b string) bool {
	const number = "0123456789.-"
	wordsA, wordsB := strings.TrimLeft(a, number), strings.TrimLeft(b, number)
	if wordsA == wordsB {
		return wordsA == "" && a != b
	}
	dropDigit := func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}
	return strings.Map(dropDigit, wordsA) == strings.Map(dropDigit, wordsB)
}

// OnlyNear returns the name of the one near miss among matches, and false if there are none or several.
func OnlyNear(matches []Match) (string, bool) {
	near := slices.DeleteFunc(slices.Clone(matches), func(match Match) bool { return !match.Near })
	if len(near) != 1 {
		return "", false
	}
	return near[0].Name, true
}
