package report

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

// groupBy splits items by key, keeping the order of the items and of each key's first use.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	indexes := map[K]int{}
	for _, item := range items {
		index, seen := indexes[key(item)]
		if !seen {
			index = len(groups)
			indexes[key(item)] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], item)
	}
	return groups
}

// CountBySeverity counts findings, which is what every report means by "broken", "warnings" and "hints".
func CountBySeverity(findings []*check.Finding) (counts [rule.Broken + 1]int) {
	for _, found := range findings {
		counts[found.Severity]++
	}
	return counts
}

// MostSevereFirst returns findings in the order in which a short list should take them.
func MostSevereFirst(findings []*check.Finding) []*check.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *check.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
}
