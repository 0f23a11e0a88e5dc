package baseline

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

type sectionPair struct{ old, now *markdown.Section }

// sectionChanged reports whether a reference led to other words in the base.
func (c *comparison) sectionChanged(reference *check.Reference, citer *rebinding.Version) bool {
	page := reference.Page
	if reference.Section == nil || c.isSame(page.Path) {
		return false
	}
	was := c.resolver.Resolve(resolve.Citation{Project: citer.Project, Dir: path.Dir(citer.Path), Target: reference.Target, Anchor: reference.Anchor})
	if was.Err != nil {
		c.failed(was.Err)
	}
	return was.Section != nil && c.sections.Get(sectionPair{was.Section, reference.Section}, func() bool {
		return !sameWords(was.Page.TextOf(was.Section), page.TextOf(reference.Section))
	})
}

// citerUnchanged reports whether the construct that an annotation is on, or in, reads as it did.
func (f *fileDrift) citerUnchanged(kept keptReference) bool {
	if kept.Binding.Attachment == attach.InString {
		return false
	}
	if !f.changed {
		return true
	}
	// The text alone settles most cases, which spares a parse of the old file.
	span := citer(f.now, kept.Binding)
	if f.sameAround(kept, span) {
		return true
	}
	words := unwrapped(f.now[span.Start:span.End])
	if !bytes.Contains(f.oldWords(), words) {
		return false
	}
	was := citer(f.old, f.Before.Bind(kept.was.Span.Start))
	return bytes.Equal(unwrapped(f.old[was.Start:was.End]), words)
}

// sameAround reports whether the base has the very same text around an annotation, over span and the line of code below it.
func (f *fileDrift) sameAround(kept keptReference, span source.Span) bool {
	start, end := min(span.Start, kept.Span.Start), f.After.LineEnd(attach.SkipSpace(f.now, max(span.End, kept.Span.End)))
	from := kept.was.Span.Start - (kept.Span.Start - start)
	return start > 0 && end < len(f.now) && from >= 0 && bytes.HasPrefix(f.old[from:], f.now[start:end+1])
}

// citer returns what an annotation speaks for: its construct, its statement or else its file.
func citer(text []byte, binding attach.Binding) source.Span {
	switch {
	case binding.Construct != nil:
		return binding.Construct.Span
	case binding.Attachment == attach.ToStatement:
		return binding.Code
	}
	return source.Span{End: len(text)}
}

func sameWords(a, b []byte) bool { return bytes.Equal(a, b) || bytes.Equal(unwrapped(a), unwrapped(b)) }

// unwrapped drops what depends on where lines break or how wide they are: blanks, the marks that
// lead a quoted line, and the rules under headings and in tables.
func unwrapped(text []byte) []byte {
	words, length := make([]byte, len(text)), 0
	for line := range bytes.Lines(text) {
		for len(line) > 0 && (line[0] == ' ' || line[0] == '\t' || line[0] == '>') {
			line = line[1:]
		}
		if !slices.ContainsFunc(line, isWording) {
			continue
		}
		// Each byte is stored and then counted or not, which takes no branch.
		for _, c := range line {
			words[length] = c
			if c > ' ' {
				length++
			}
		}
	}
	return words[:length]
}

func isWording(c byte) bool { return strings.IndexByte("-=|:> \t\r\n", c) < 0 }
