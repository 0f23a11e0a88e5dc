// Package suggest finds the names nearest to a mistyped one.
package suggest

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Index holds the names that exist. It is safe for concurrent use.
type Index struct {
	// A mistyped name usually keeps its start or its end, so in a large index
	// only its neighbours in these two orders are measured.
	byStart []spelling
	// byEnd holds indexes into byStart.
	byEnd []int
}

// spelling is a name, ready to be measured.
type spelling struct {
	name, folded string
	length       int
	// letters has a bit for each of its characters, which several share.
	letters uint64
}

func spellingOf(name string) spelling {
	s := spelling{name: name, folded: strings.ToLower(name[:min(len(name), MaxLength)])}
	for _, letter := range s.folded {
		s.length++
		s.letters |= 1 << (uint(letter) % 61)
	}
	return s
}

// fewestEdits is a bound that costs far less than the count itself.
func fewestEdits(a, b *spelling) int {
	return max(a.length-b.length, b.length-a.length, bits.OnesCount64(a.letters&^b.letters), bits.OnesCount64(b.letters&^a.letters))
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
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	index := &Index{byStart: make([]spelling, len(names)), byEnd: make([]int, len(names))}
	for i, name := range names {
		index.byStart[i], index.byEnd[i] = spellingOf(name), i
	}
	if len(names) > largeIndex {
		slices.SortFunc(index.byEnd, func(a, b int) int { return compareEnds(names[a], names[b]) })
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

// candidates returns indexes into byStart, in order.
func (x *Index) candidates(word string) []int {
	if x.Len() <= largeIndex {
		return x.byEnd
	}
	start, _ := slices.BinarySearchFunc(x.byStart, word, func(s spelling, word string) int { return strings.Compare(s.name, word) })
	end, _ := slices.BinarySearchFunc(x.byEnd, word, func(i int, word string) int { return compareEnds(x.byStart[i].name, word) })
	indexes := append(make([]int, 0, 4*neighbours), x.byEnd[max(0, end-neighbours):min(x.Len(), end+neighbours)]...)
	for i := max(0, start-neighbours); i < min(x.Len(), start+neighbours); i++ {
		indexes = append(indexes, i)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// Match is a name and how like the word it is.
type Match struct {
	Name string
	// Near is set when the word is plausibly a slip for this name.
	Near bool
	// distance is 0 for the same name and 1 for one with nothing in common.
	distance float64
	folded   string
}

// Nearest returns up to limit names, which is at least 1, the most alike first.
func (x *Index) Nearest(word string, limit int) []Match {
	written := spellingOf(word)
	matches := make([]Match, 0, min(limit, x.Len())+1)
	for _, i := range x.candidates(word) {
		known := &x.byStart[i]
		if len(matches) == limit && distanceAt(fewestEdits(&written, known), &written, known) >= matches[limit-1].distance {
			continue
		}
		match := Match{Name: known.name, folded: known.folded, distance: distanceAt(edits(written.folded, known.folded), &written, known)}
		at := len(matches)
		for at > 0 && matches[at-1].distance > match.distance {
			at--
		}
		matches = slices.Insert(matches, at, match)
		matches = matches[:min(limit, len(matches))]
	}
	for i, match := range matches {
		matches[i].Near = match.distance <= nearDistance && !differsInNumberOnly(written.folded, match.folded)
	}
	return matches
}

// nearDistance is the share of a name that may differ in a near miss.
const nearDistance = 0.3

func edits(a, b string) int {
	count := levenshtein.ComputeDistance(a, b)
	if count == 2 && isTransposition(a, b) {
		return 1
	}
	return count
}

// distanceAt returns the distance between two names that are some edits apart. It never falls as they grow.
func distanceAt(edits int, a, b *spelling) float64 {
	if len(a.folded) > len(b.folded) {
		a, b = b, a
	}
	short, long := a.folded, b.folded
	distance := float64(edits) / float64(max(1, b.length))
	// A heading that was shortened or extended is near, and nearer if its start and more of it are kept.
	switch {
	case len(short) < 3, a.letters&^b.letters != 0:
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
	isNear := func(match Match) bool { return match.Near }
	first := slices.IndexFunc(matches, isNear)
	if first < 0 || slices.ContainsFunc(matches[first+1:], isNear) {
		return "", false
	}
	return matches[first].Name, true
}
