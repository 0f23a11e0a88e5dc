package baseline

import (
	"bytes"
	"crypto/sha256"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// digest stands for some words, however they are wrapped. The zero value stands for none.
type digest [sha256.Size]byte

func digestOf(words []byte) digest {
	if len(words) == 0 {
		return digest{}
	}
	return sha256.Sum256(words)
}

// longConstruct is the number of lines above which an annotation inside a construct speaks only for its own statement.
const longConstruct = 100

// code is the citing end of the links in one file.
type code struct {
	// text has its annotations blanked, so that writing one is no change to the code around it.
	text []byte
	// indented is set for a language in which indentation is syntax.
	indented bool
	digests  map[source.Span]digest
}

// newCode overwrites text.
func newCode(name string, text []byte, references []*check.Reference) *code {
	for _, reference := range references {
		for i := reference.Span.Start; i < min(reference.Span.End, len(text)); i++ {
			text[i] = ' '
		}
	}
	indented := slices.Contains([]string{".py", ".pyi", ".yml", ".yaml"}, path.Ext(name))
	return &code{text, indented, map[source.Span]digest{}}
}

func (c *code) digestOf(reference *check.Reference) digest {
	span := citer(c.text, reference.Binding)
	switch binding := reference.Binding; {
	case binding.Attachment == attach.InString, span.End > len(c.text):
		return digest{}
	case binding.Attachment == attach.Orphan && binding.Construct == nil:
		span = binding.Code
	case binding.Code.End > 0 && binding.Construct != nil && binding.Construct.EndLine-binding.Construct.Line >= longConstruct:
		span = binding.Code
	}
	if _, known := c.digests[span]; !known {
		c.digests[span] = digestOf(c.words(span))
	}
	return c.digests[span]
}

// words drops what a formatter may change: blanks, line breaks, and the marks that lead the lines of a comment.
func (c *code) words(span source.Span) (words []byte) {
	margin := span.Start - (bytes.LastIndexByte(c.text[:span.Start], '\n') + 1)
	for line := range bytes.Lines(c.text[span.Start:span.End]) {
		text := bytes.TrimSpace(line)
		if rebinding.IsCommentary(text) {
			_, text = comment.Split(text)
		} else if c.indented {
			depth := len(line) - len(bytes.TrimLeft(line, " \t"))
			words = append(words, bytes.Repeat([]byte{'\t'}, max(0, depth-margin))...)
		}
		for field := range bytes.FieldsSeq(text) {
			words = append(words, field...)
		}
	}
	return words
}

// passage is the cited end of a link: a part of a Markdown file, or a symbol.
type passage struct {
	exists bool
	// body leaves out the heading, which all has too.
	all, body digest
}

// passages reads each cited part of a document once. It is safe for concurrent use.
type passages struct {
	outlines memo.Map[*corpus.Page, *markdown.Outline]
	parts    memo.Map[pagePart, passage]
}

type pagePart struct {
	page  *corpus.Page
	index int
}

func (p *passages) of(library *corpus.Library, reference *check.Reference) passage {
	if reference.Symbol != nil {
		return symbolPassage(library, reference)
	}
	if source.KindOf(reference.Path) != source.Markdown {
		return passage{}
	}
	page, err := library.Page(reference.Path)
	if err != nil { // the file is then compared as a whole
		return passage{}
	}
	outline := p.outlines.Get(page, page.Outline)
	index, exists := outline.IndexOf(reference.Anchor)
	if !exists {
		return passage{}
	}
	return p.parts.Get(pagePart{page, index}, func() passage {
		part := outline.Parts[index]
		body := page.Text[min(part.Body, part.Span.End):part.Span.End]
		return passage{true, digestOf(unwrapped(page.Text[part.Span.Start:part.Span.End])), digestOf(unwrapped(body))}
	})
}

func symbolPassage(library *corpus.Library, reference *check.Reference) passage {
	text, err := library.Text(reference.Path)
	if err != nil || reference.Symbol.Span.End > len(text) { // it has changed since it was checked
		return passage{}
	}
	words := digestOf(newCode(reference.Path, text, nil).words(reference.Symbol.Span))
	return passage{true, words, words}
}

// citesOtherWords reports whether a reference of the base and one of the working tree lead to other words.
func (l *LinkComparison) citesOtherWords(was, now *check.Reference) bool {
	switch {
	case !refmap.CitesFile(now):
		return false
	case was.Path == "" || now.Path == "":
		return was.Path != now.Path
	case was.Path == now.Path && was.Anchor == now.Anchor && l.isSame(now.Path):
		return false
	}
	if then, is := l.passages.of(l.base.Library, was), l.passages.of(l.working.Library, now); then.exists || is.exists {
		return then != is
	}
	if was.Status == resolve.NotFound && now.Status == resolve.NotFound {
		return false
	}
	text, _ := l.working.Library.Text(now.Path) // a folder has none
	return !sameWords(l.oldText(was.Path), text)
}
