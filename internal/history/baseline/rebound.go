package baseline

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// maySlide spares the parse of an annotation above code that starts as it did.
func (f *fileDrift) maySlide(kept keptReference) bool {
	if !f.changed || f.after.language == nil {
		return false
	}
	now := codeBelow(f.after.File, kept.Span)
	return now == nil || !slices.EqualFunc(codeBelow(f.before.File, kept.was.Span), now, bytes.Equal)
}

// lookDown is how many lines below an annotation are read before the question is left to the parser.
const lookDown = 100

// codeBelow returns enough of the lines below an annotation to hold the name of what they declare, or nil.
func codeBelow(file *source.File, span source.Span) (lines [][]byte) {
	// A name may stand below its return type, and below decorators of any length.
	wanted, depth, read := 2, 0, 0
	for line := range bytes.Lines(file.Text[file.LineEnd(span.End):]) {
		read++
		if read > lookDown {
			return nil
		}
		line = bytes.TrimSpace(line)
		if isCommentary(line) {
			continue
		}
		lines = append(lines, line)
		if depth > 0 || bytes.ContainsAny(line[:1], "@#[") {
			depth = max(0, depth+bytes.Count(line, []byte("("))-bytes.Count(line, []byte(")")))
			continue
		}
		wanted--
		if wanted == 0 || bytes.ContainsAny(line, "({=;") {
			break
		}
	}
	return lines
}

// isCommentary is false for "#define" and "#[test]", which only look like comments.
func isCommentary(line []byte) bool {
	style, text := comment.Split(line)
	if style == comment.Hash || style == comment.Star {
		return len(text) == 0 || text[0] == ' '
	}
	return style != comment.Bare || len(line) == 0 || string(line) == "*/"
}

// isRebound reports whether the annotation's construct is gone and code that was already there has taken its place.
func (f *fileDrift) isRebound(kept keptReference) bool {
	now := kept.Binding
	if now.Attachment != attach.ToConstruct && now.Attachment != attach.ToStatement {
		return false
	}
	// An annotation that was carried to other code was put there on purpose.
	if f.oldLine(kept.Place.Line) != f.before.Line(kept.was.Span.Start) {
		return false
	}
	was := f.before.bind(kept.was.Span.Start)
	if was.Attachment != attach.ToConstruct || now.Attachment == attach.ToConstruct && now.Construct.Name == was.Construct.Name {
		return false
	}
	return f.wasNeighbour(now, was.Construct) && !f.stillHas(was.Construct) && !f.hadItsOwn(kept)
}

func (f *fileDrift) reboundMessage(kept keptReference) string {
	was, now := f.before.bind(kept.was.Span.Start).Construct, "the statement below it"
	if kept.Binding.Attachment == attach.ToConstruct {
		now = kept.Binding.Construct.String()
	}
	return fmt.Sprintf("%s was deleted, and its reference to %s now binds to %s", was, kept.Target.WithAnchor(kept.Anchor), now)
}

// wasNeighbour tells code that was there before from the old construct under a new name.
// An outline leaves out what is local to a function, so that is known by its first line.
func (f *fileDrift) wasNeighbour(now attach.Binding, old *attach.Construct) bool {
	return f.oldLine(f.after.Line(now.Code.Start)) > old.EndLine || now.Attachment == attach.ToConstruct && f.before.outline()[now.Construct.Name]
}

func (f *fileDrift) stillHas(old *attach.Construct) bool {
	text := bytes.TrimSpace(f.old[old.Span.Start:old.Span.End])
	return bytes.Count(f.now, text) >= bytes.Count(f.old, text) || f.after.outline()[old.Name]
}

// hadItsOwn reports whether the neighbour already had this annotation: a diff cannot tell which of two equal lines went.
func (f *fileDrift) hadItsOwn(kept keptReference) bool {
	alike := f.earlier[firstLine(f.now, kept.Span)]
	i, _ := f.onLine(alike, f.before.Line(kept.was.Span.Start))
	return slices.ContainsFunc(alike[i+1:min(len(alike), i+1+lookDown)], func(other annotation.Annotation) bool {
		was := f.before.bind(other.Span.Start)
		if was.Attachment == attach.ToConstruct && kept.Binding.Attachment == attach.ToConstruct {
			return was.Construct.Name == kept.Binding.Construct.Name
		}
		return bytes.Equal(bytes.TrimSpace(f.before.LineAt(was.Code.Start)), bytes.TrimSpace(f.after.LineAt(kept.Binding.Code.Start)))
	})
}
