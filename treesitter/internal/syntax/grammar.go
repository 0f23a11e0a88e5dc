//go:build cgo

package syntax

import (
	"context"
	"sync"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/refcheck/ref-check/treesitter/internal/bigstack"
)

// MaxBytes is the most text to parse at once.
const MaxBytes = 1 << 20

// Tree-sitter frees its parse stack by recursion, which deep nesting takes past any usual stack.
const (
	smallText    = 8 << 10
	stackPerByte = 64
	megabyte     = 1 << 20
)

// Grammar is a tree-sitter language and its quirks.
type Grammar struct {
	Load func() *sitter.Language
	// Mask overwrites, in the parser's copy of the text, what the grammar is known to misread.
	Mask func(text []byte)
	// Hazard recognises text on which the grammar's scanner would abort the process.
	Hazard func(text []byte) bool
	// Reset is for a scanner that keeps its state in globals: a text whose parse clears them.
	Reset string
}

// largeText is the size past which one text is parsed at a time, so that more cores do not take more memory.
const largeText = 128 << 10

var globals, large sync.Mutex

// Parse returns nil if the text is too intricate or a hazard, or if the parser runs out of time.
// It takes from timeLeft what the parser used, and not what it spent waiting for its turn.
func (g Grammar) Parse(text []byte, timeLeft *time.Duration) *Tree {
	input := readable(text)
	if g.Mask != nil {
		g.Mask(input)
	}
	if g.Hazard != nil && g.Hazard(input) {
		return nil
	}
	var parsed *sitter.Tree
	if len(input) <= smallText {
		parsed = g.run(input, timeLeft)
	} else if !isTooIntricate(input) {
		if len(input) > largeText {
			large.Lock()
			defer large.Unlock()
		}
		bigstack.Run((len(input)*stackPerByte/megabyte+2)*megabyte, func() { parsed = g.run(input, timeLeft) })
	}
	if parsed == nil {
		return nil
	}
	return newTree(text, parsed)
}

func (g Grammar) run(input []byte, timeLeft *time.Duration) *sitter.Tree {
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(g.Load())
	// A context that can be cancelled races with the end of the parse, so the parser keeps its own time.
	never := context.Background()
	if g.Reset != "" {
		globals.Lock()
		defer globals.Unlock()
		if cleared, err := parser.ParseCtx(never, nil, []byte(g.Reset)); err == nil {
			cleared.Close()
		}
	}
	parser.SetOperationLimit(int(max(1, timeLeft.Microseconds())))
	started := time.Now()
	parsed, err := parser.ParseCtx(never, nil, input)
	*timeLeft -= time.Since(started)
	if err != nil {
		return nil
	}
	return parsed
}
