package attach

import (
	"bytes"
	"sync"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// block is a run of comment lines with no blank line in it.
type block struct {
	span       source.Span
	around     Surroundings
	blankBelow bool
	nextNamed  func() *Construct
	prose      *prose
	jsDoc      *jsDoc
}

func (b *Binder) blockAround(region Region) *block {
	span := region.Span
	if region.Kind == InComment {
		span = b.extendDown(b.extendUp(span))
	}
	_, newlines := nextText(b.file.Text, span.End)
	in := &block{span: span, around: b.tree.Around(span), blankBelow: newlines > 1}
	in.nextNamed = sync.OnceValue(func() *Construct { return in.around.NextNamed() })
	return in
}

func (b *Binder) sameIndent(one, other int) bool {
	return !b.language.Indented || comment.Indent(b.file.LineAt(one)) == comment.Indent(b.file.LineAt(other))
}

// extendUp adds the comments above, short of any that trail code. If this one trails code, it adds those between.
func (b *Binder) extendUp(span source.Span) source.Span {
	start, ownLine := span.Start, false
	for {
		if StartsLine(b.file, start) {
			span.Start, ownLine = start, true
		} else if !ownLine {
			span.Start = start
		}
		end := SkipSpaceBack(b.file.Text, start)
		if end == 0 || bytes.Count(b.file.Text[end:start], []byte{'\n'}) > 1 {
			return span
		}
		above := b.tree.RegionAt(end - 1)
		if above.Kind != InComment || !b.sameIndent(above.Span.Start, start) {
			return span
		}
		start = above.Span.Start
	}
}

// extendDown adds the comments below. One that trails code belongs to that code, and takes only those beside it.
func (b *Binder) extendDown(span source.Span) source.Span {
	allowed := 0
	if StartsLine(b.file, span.Start) {
		allowed = 1
	}
	for {
		next, newlines := nextText(b.file.Text, span.End)
		if next == len(b.file.Text) || newlines > allowed {
			return span
		}
		below := b.tree.RegionAt(next)
		if below.Kind != InComment || !b.sameIndent(span.Start, next) {
			return span
		}
		span.End = below.Span.End
	}
}

// prose is what a block's own words say about it.
type prose struct {
	banner bool
	// overviewFrom is where the second line of prose ends, or the block's end.
	overviewFrom int
	// lastCodeLine is where the last line that reads as code starts, or 0.
	lastCodeLine int
}

var bannerOpenings = []string{"---", "===", "───", "━━━", "MARK:"}

var codeLine = pattern.Lazy(`^(?:[})\]]+[;,]?$|[\w.\[\]]+ (?::=|[-+|]?=) \S|[\w.:]+\(.*\)$|` +
	`(?:pub |export |async |static )*(?:func|fn|function|def|class|const|let|var|type|return|if|for)\b.*[=(;])`)

func readsAsCode(text []byte) bool {
	if bytes.HasSuffix(text, []byte("{")) || bytes.HasSuffix(text, []byte("}")) || bytes.HasSuffix(text, []byte(");")) {
		return true
	}
	return bytes.ContainsAny(text, "=(;})]") && codeLine().Match(text)
}

func (b *Binder) proseOf(in *block) *prose {
	if in.prose == nil {
		in.prose = readProse(b.file, in.span)
	}
	return in.prose
}

func readProse(file *source.File, span source.Span) *prose {
	found := &prose{overviewFrom: span.End}
	start, proseLines, inGloss := span.Start, 0, false
	for line := range bytes.Lines(file.Text[start:span.End]) {
		text := comment.Text(line)
		switch {
		case hasAnyPrefix(text, bannerOpenings):
			found.banner = true
		case annotation.Mentioned(text):
			inGloss = true
		case readsAsCode(text):
			found.lastCodeLine = start
		case !bytes.ContainsFunc(text, unicode.IsLetter):
			inGloss = false
		case !inGloss:
			proseLines++
			if proseLines == 2 {
				found.overviewFrom = start + len(line)
			}
		}
		start += len(line)
	}
	return found
}
