package rebinding

import (
	"bytes"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// standsAbove reports whether a bound comment has lines of its own, and its code goes on below it.
func (v *Version) standsAbove(binding attach.Binding) bool {
	isOuter := v.RegionAt(binding.Comment.Start).Kind == attach.InComment
	return isOuter && v.hasOwnLines(binding.Block) && binding.Code.End > binding.Block.End
}

func (v *Version) hasOwnLines(span source.Span) bool {
	return attach.StartsLine(v.File, span.Start) && comment.IsBlank(v.Text[span.End:v.LineEnd(span.End)])
}

// wholeLines widens a span to its lines, with the last one's end.
func (v *Version) wholeLines(span source.Span) source.Span {
	return source.Span{Start: v.LineStart(span.Start), End: min(len(v.Text), v.LineEnd(span.End)+1)}
}

// commentAt returns the lines of the comment that has the line at offset to itself.
func (v *Version) commentAt(offset int) (source.Span, bool) {
	first := attach.SkipSpace(v.Text, v.LineStart(offset))
	if first >= v.LineEnd(offset) {
		return source.Span{}, false
	}
	region := v.RegionAt(first)
	return v.wholeLines(region.Span), region.Kind == attach.InComment && v.hasOwnLines(region.Span)
}

// commentAbove returns the lines of comment directly above a construct. With none, it is empty and starts the construct's line.
func (v *Version) commentAbove(construct *attach.Construct) source.Span {
	end := v.LineStart(construct.Span.Start)
	block := source.Span{Start: end, End: end}
	for block.Start > 0 {
		above, ok := v.commentAt(block.Start - 1)
		if !ok {
			break
		}
		block.Start = above.Start
	}
	return block
}

func (v *Version) wordsByLine(span source.Span) (lines []string) {
	for line := range bytes.Lines(v.textOf(span)) {
		lines = append(lines, wordsOf(line))
	}
	return lines
}

func (v *Version) commentAround(found annotation.Annotation, block source.Span) check.FormerComment {
	// A shebang reads as a comment, but is no part of the one below it.
	if bytes.HasPrefix(v.Text, []byte("#!")) && block.Start == 0 && v.Line(found.Span.Start) > 1 {
		block.Start = v.LineEnd(0) + 1
	}
	return check.FormerComment{Lines: v.wordsByLine(v.wholeLines(block)), Index: v.Line(found.Span.Start) - v.Line(block.Start)}
}

// CommentMove is whole lines of comment, and the start of the line that they are to stand above.
type CommentMove struct {
	Lines source.Span
	To    int
	// Whole is false if some of the former comment cannot be found, and so may be left behind.
	Whole bool
}

// MoveBack returns how the annotation at offset gets back to its construct. The lines are comments according to the
// parser, each with only the words that it had when it was on that construct. It reports false if there are none such.
func (v *Version) MoveBack(offset int, former check.FormerComment, intended *attach.Construct) (CommentMove, bool) {
	intended = v.locate(intended)
	if intended == nil || !attach.StartsLine(v.File, intended.Span.Start) {
		return CommentMove{}, false
	}
	// indexOf maps an offset to the former comment's line.
	indexOf := func(at int) int { return former.Index + v.Line(at) - v.Line(offset) }
	formerAt := func(at int) (source.Span, bool) {
		lines, ok := v.commentAt(at)
		first := indexOf(lines.Start)
		if !ok || first < 0 || first >= len(former.Lines) {
			return lines, false
		}
		words := v.wordsByLine(lines)
		return lines, slices.Equal(words, former.Lines[first:min(len(former.Lines), first+len(words))])
	}
	lines, ok := formerAt(offset)
	if !ok {
		return CommentMove{}, false
	}
	for lines.Start > 0 {
		above, isFormer := formerAt(lines.Start - 1)
		if !isFormer {
			break
		}
		lines.Start = above.Start
	}
	for lines.End < len(v.Text) {
		below, isFormer := formerAt(lines.End)
		if !isFormer {
			break
		}
		lines.End = below.End
	}
	own := v.commentAbove(intended)
	if own.Start < lines.End && lines.Start <= own.End || v.Text[lines.End-1] != '\n' || v.isSpliced(lines.Start) || v.isSpliced(own.Start) {
		return CommentMove{}, false
	}
	// The new code may have been put in the middle of the comment, whose end is then still in place.
	rest := former.Lines[indexOf(lines.End):]
	stayed := v.wordsByLine(own)
	isWhole := indexOf(lines.Start) == 0 && slices.Equal(rest, stayed[max(0, len(stayed)-len(rest)):])
	return CommentMove{lines, own.Start, isWhole}, true
}

// isSpliced reports whether the line that starts at offset carries on the one above.
func (v *Version) isSpliced(offset int) bool {
	return offset > 0 && bytes.HasSuffix(v.LineAt(offset-1), []byte(`\`))
}
