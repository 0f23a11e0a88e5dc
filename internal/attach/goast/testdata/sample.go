// @ref want(file -)

//go:build linux

package sample // @ref want(statement -)

// @ref want(file -)

// @ref want(construct fmt)
import "fmt"

import (
	str "strings" // @ref want(construct strings)
	// @ref want(orphan - end-of-block)
)

// @ref want(orphan - blank-line Pair)

type Pair[K comparable, V any] struct { // @ref want(construct Pair)
	// @ref want(construct Pair.Key)
	Key, Other K
	Inner      struct {
		/* @ref want(construct Pair.Inner.depth) */ depth int
	}
	*fmt.Stringer // @ref want(construct Pair.Stringer)
}

type Empty struct {
	// @ref want(statement Empty)
}

var (
	// @ref want(construct table)
	_, table = 0, map[string]int{
		// @ref want(construct table.one)
		"one": 1,
	}
)

// @ref want(construct Pair.Swap)
func (p *Pair[K, V]) Swap(
	// @ref want(statement Pair.Swap)
	other *Pair[K, V],
) {
	// @ref want(construct Pair.Swap.run)
	run := func() {
		// @ref want(construct Pair.Swap.run.limit)
		const limit = 1
	}
	if err := run; err != nil { // @ref want(statement Pair.Swap)
		// @ref want(statement Pair.Swap)
	}
	switch {
	case true:
		count := 1 // @ref want(construct Pair.Swap.count)
		_ = count
	default:
		// @ref want(statement Pair.Swap)
	}
	// @ref want(construct Pair.Swap.when empty)
	t.Run("when empty", func(*T) {})
	_ = str.Fields("// @ref want(string -)")
	// @ref want(orphan Pair.Swap commented-out-code)
	// run()
} // @ref want(construct Pair.Swap)

// ==== Helpers ====
// @ref want(section -)

// @ref want(orphan - end-of-file)
