package baseline

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/source"
)

// maySlide spares the parse of an annotation above code that starts as it did.
func (f *fileDrift) maySlide(s survivor) bool {
	return f.changed && f.after.language != nil && !slices.EqualFunc(codeBelow(f.before.File, s.was), codeBelow(f.after.File, s.Span), bytes.Equal)
}

// codeBelow returns enough of the lines below an annotation to hold the name of what they declare.
func codeBelow(file *source.File, span source.Span) (lines [][]byte) {
	// A name may stand below its return type, and below decorators of any length.
	wanted, depth := 2, 0
	for line := range bytes.Lines(file.Text[file.LineEnd(span.End):]) {
		line = bytes.TrimSpace(line)
		if style, _ := comment.Split(line); len(line) == 0 || style != comment.Bare && style != comment.Hash || string(line) == "*/" {
			continue
		}
		lines = append(lines, line)
		if depth > 0 || bytes.ContainsAny(line[:1], "@#[") {
			depth = max(0, depth+bytes.Count(line, []byte("("))-bytes.Count(line, []byte(")")))
		} else if wanted--; wanted == 0 || bytes.ContainsAny(line, "({=;") {
			break
		}
	}
	return lines
}

// rebound says what happened if the annotation's construct is gone and code that was already there has taken its place.
func (f *fileDrift) rebound(s survivor) string {
	now := s.Binding
	if !s.maySlide || now.Attachment != attach.ToConstruct && now.Attachment != attach.ToStatement {
		return ""
	}
	// An annotation that was carried to other code was put there on purpose.
	if line, kept := f.diff().OldLines(s.Place.Line).Kept(); !kept || line != f.before.Line(s.was.Start) {
		return ""
	}
	was := f.before.bind(s.was.Start)
	if was.Attachment != attach.ToConstruct || now.Attachment == attach.ToConstruct && now.Construct.Name == was.Construct.Name {
		return ""
	}
	if !f.wasNeighbour(now, was.Construct) || f.survives(was.Construct) || f.hadItsOwn(s) {
		return ""
	}
	heir := "the statement below it"
	if now.Attachment == attach.ToConstruct {
		heir = now.Construct.String()
	}
	return fmt.Sprintf("%s was deleted, and its reference to %s now binds to %s", was.Construct, s.Target.WithAnchor(s.Anchor), heir)
}

// wasNeighbour tells code that was there before from the old construct under a new name.
// An outline leaves out what is local to a function, so that is known by its first line.
func (f *fileDrift) wasNeighbour(now attach.Binding, old *attach.Construct) bool {
	line, kept := f.diff().OldLines(f.after.Line(now.Code.Start)).Kept()
	return kept && line > old.EndLine || now.Attachment == attach.ToConstruct && f.before.outline()[now.Construct.Name]
}

func (f *fileDrift) survives(old *attach.Construct) bool {
	text := bytes.TrimSpace(f.old[old.Span.Start:old.Span.End])
	return bytes.Count(f.now, text) >= bytes.Count(f.old, text) || f.after.outline()[old.Name]
}

// hadItsOwn reports whether the neighbour already had this annotation: a diff cannot tell which of two equal lines went.
func (f *fileDrift) hadItsOwn(s survivor) bool {
	alike := f.earlier[s.Raw]
	if len(alike) == 1 {
		return false
	}
	binder := attach.NewBinder(f.before.language, f.before.File, len(f.old))
	defer binder.Close()
	return slices.ContainsFunc(alike, func(other annotation.Annotation) bool {
		code := binder.Bind(other.Span.Start).Code
		return other.Span != s.was && bytes.Equal(bytes.TrimSpace(f.before.LineAt(code.Start)), bytes.TrimSpace(f.after.LineAt(s.Binding.Code.Start)))
	})
}
