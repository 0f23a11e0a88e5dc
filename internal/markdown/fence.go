package markdown

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/source"
)

// IntendedFences returns the fenced blocks as an author means them who shows a fenced sample inside
// another without lengthening the outer fence: a fence with a language opens a block, and a bare one closes it.
// CommonMark instead ends the outer block early, and takes its last fence to open a new one.
func IntendedFences(text []byte) []source.Span {
	var blocks []source.Span
	var open [][]byte
	offset := 0
	for line := range bytes.Lines(text) {
		offset += len(line)
		trimmed := bytes.TrimSpace(line)
		if !bytes.HasPrefix(trimmed, []byte("```")) && !bytes.HasPrefix(trimmed, []byte("~~~")) {
			continue
		}
		info := bytes.TrimLeft(trimmed, string(trimmed[:1]))
		switch fence := trimmed[:len(trimmed)-len(info)]; {
		case len(open) == 0:
			open = append(open, fence)
			blocks = append(blocks, source.Span{Start: offset, End: len(text)})
		case !bytes.HasPrefix(fence, open[len(open)-1]):
		case len(info) > 0:
			open = append(open, fence)
		default:
			open = open[:len(open)-1]
			if len(open) == 0 {
				blocks[len(blocks)-1].End = offset
			}
		}
	}
	return blocks
}
