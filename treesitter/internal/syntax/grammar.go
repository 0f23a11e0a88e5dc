//go:build cgo

package syntax

import (
	"sync"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/refcheck/ref-check/treesitter/internal/bigstack"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
	"github.com/refcheck/ref-check/treesitter/internal/scanner"
)

// MaxBytes is the most text to parse at once.
const MaxBytes = 1 << 20

// SmallText is the size up to which no text is too intricate, and any stack will do.
const SmallText = 8 << 10

// Tree-sitter frees its parse stack by recursion, which deep nesting takes past any usual stack.
const (
	stackPerByte = 64
	megabyte     = 1 << 20
)

// Grammar is a tree-sitter language and its quirks.
type Grammar struct {
	Load func() *sitter.Language
	// Masks overwrite, in the parser's copy of the text, what the grammar is known to misread.
	Masks []mask.Mask
	// StateSize is for a scanner that allocates less than its state takes.
	StateSize int
	// Reset is for a scanner that keeps its state in globals: a text whose parse clears them.
	Reset string
}

// largeText is the size past which one text is parsed at a time, so that more cores do not take more memory.
const largeText = 128 << 10

var globals, large sync.Mutex

// Parse returns nil if the text is too intricate, or if the parser runs out of time.
// It takes from timeLeft what the parser used, and not what it spent waiting for its turn.
func (g Grammar) Parse(text []byte, timeLeft *time.Duration) *Tree {
	input := readable(text)
	for _, apply := range g.Masks {
		apply(input)
	}
	var parsed *Tree
	if len(input) <= SmallText {
		parsed = g.run(input, timeLeft)
	} else if !isTooIntricate(input) {
		if len(input) > largeText {
			large.Lock()
			defer large.Unlock()
		}
		bigstack.Run((len(input)*stackPerByte/megabyte+2)*megabyte, func() { parsed = g.run(input, timeLeft) })
	}
	if parsed != nil {
		parsed.text, parsed.Root.End = text, len(text)
	}
	return parsed
}

func (g Grammar) run(input []byte, timeLeft *time.Duration) (parsed *Tree) {
	fits := scanner.Limit(g.Load(), g.StateSize, func(language unsafe.Pointer) {
		if g.Reset != "" {
			globals.Lock()
			defer globals.Unlock()
			parse(language, []byte(g.Reset), time.Hour).Close()
		}
		started := time.Now()
		parsed = parse(language, input, *timeLeft)
		*timeLeft -= time.Since(started)
	})
	if !fits {
		parsed.Close()
		return nil
	}
	return parsed
}
