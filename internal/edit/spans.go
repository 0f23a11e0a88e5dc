package edit

import (
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
)

// Follow returns where a span is after some edits. An end that they replace goes to the start of what replaced it.
func Follow(edits []source.Edit, span source.Span) source.Span {
	return source.Span{Start: FollowOffset(edits, span.Start), End: FollowOffset(edits, span.End)}
}

// FollowAnnotation returns where an annotation is after some edits outside it.
func FollowAnnotation(edits []source.Edit, found annotation.Annotation) annotation.Annotation {
	for _, span := range found.Spans() {
		*span = Follow(edits, *span)
	}
	found.HeadEnd = FollowOffset(edits, found.HeadEnd)
	return found
}

// FollowOffset is Follow for one offset.
func FollowOffset(edits []source.Edit, offset int) int {
	moved := offset
	for _, change := range edits {
		switch {
		case offset <= change.Span.Start:
		case offset < change.Span.End:
			moved -= offset - change.Span.Start
		default:
			moved += len(change.Text) - (change.Span.End - change.Span.Start)
		}
	}
	return moved
}

// Removes reports whether some edits replace the byte at offset.
func Removes(edits []source.Edit, offset int) bool {
	return slices.ContainsFunc(edits, func(change source.Edit) bool { return change.Span.Contains(offset) })
}

func shifted(edits []source.Edit, by int) []source.Edit {
	moved := slices.Clone(edits)
	for i, change := range edits {
		moved[i].Span = change.Span.Shift(by)
	}
	return moved
}
