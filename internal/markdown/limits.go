package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// The parser needs hundreds of bytes for each block and inline mark, and has quadratic corners.
const (
	maxSize   = 32 << 20
	maxLines  = 1_000_000
	maxBlocks = 500_000
	maxDepth  = 200
	// maxInline bounds the headings, and the paragraphs that may hold an anchor.
	maxInline = 4 << 20
	maxTime   = 10 * time.Second
	// No text shorter than this is slow.
	timedFrom = 64 << 10
)

// refusal unwinds the parser, which has no other way to be stopped.
type refusal struct{ error }

// budget counts what a parse has used.
type budget struct{ blocks, inline int }

func (b *budget) spend(depth, inline int) {
	b.blocks++
	b.inline += inline
	switch {
	case depth > maxDepth:
		panic(refusal{fmt.Errorf("its lists and quotations nest past the limit of %d levels", maxDepth)})
	case b.blocks > maxBlocks:
		panic(refusal{fmt.Errorf("it has more than the limit of %d blocks", maxBlocks)})
	case b.inline > maxInline:
		panic(refusal{fmt.Errorf("its headings and the paragraphs with anchors pass the limit of %d MiB", maxInline>>20)})
	}
}

// withinLimits calls index, and says which limit it passed, if any.
func withinLimits(text []byte, index func()) error {
	if len(text) > maxSize || len(text) > maxLines && bytes.Count(text, []byte{'\n'}) > maxLines {
		return fmt.Errorf("larger than the limit of %d MiB and %d lines for a Markdown index", maxSize>>20, maxLines)
	}
	done := make(chan error, 1)
	run := func() {
		defer func() {
			switch thrown := recover().(type) {
			case nil:
			case refusal:
				done <- thrown.error
			default:
				panic(thrown)
			}
		}()
		index()
		done <- nil
	}
	var late <-chan time.Time
	if len(text) < timedFrom {
		run()
	} else {
		late = time.After(maxTime)
		go run()
	}
	select {
	case err := <-done:
		return err
	case <-late:
		return errors.New("parsing it takes longer than the limit of " + maxTime.String())
	}
}

// blockMeter is asked first about every line that may open a block. It opens none.
type blockMeter struct{ parser.BlockParser }

func (blockMeter) Trigger() []byte             { return []byte("#>-*+_`~<0123456789") }
func (blockMeter) CanInterruptParagraph() bool { return true }
func (blockMeter) CanAcceptIndentedLine() bool { return false }

func (blockMeter) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if in, ok := context.Get(indexerKey).(*indexer); ok {
		line, _ := reader.PeekLine()
		if line[context.BlockOffset()] != '#' {
			line = nil
		}
		in.spend(len(context.OpenedBlocks()), len(line))
	}
	return nil, parser.NoChildren
}
