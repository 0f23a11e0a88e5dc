package mention

import (
	"bytes"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// Setting is the sort of text that a place lies in.
type Setting int

// The settings.
const (
	// Prose is a comment, or the running text of a document.
	Prose Setting = iota
	// Sample is a document's code block.
	Sample
	String
	// Code is anything else in a file that a program reads.
	Code
)

func (t *Text) isProse() bool { return corpus.IsPage(t.Path) }

// SettingAt asks the file's parse, if it has one, and otherwise its language's comment punctuation.
func (t *Text) SettingAt(offset int) Setting {
	if _, inSample := source.SpanAt(t.links.Samples, offset); inSample {
		return Sample
	}
	if t.isProse() {
		return Prose
	}
	switch region := t.Binder().RegionAt(offset); {
	case region.IsComment():
		return Prose
	case region.Kind == attach.InLiteral:
		return String
	case t.comments == nil:
		t.comments = commentsByPunctuation(t.File)
	}
	if _, inComment := source.SpanAt(t.comments, offset); inComment {
		return Prose
	}
	return Code
}

// isStated reports whether an offset is in a comment or in prose, and parses only if its line leaves that open.
func (t *Text) isStated(offset int) bool {
	if t.commentLines == nil {
		t.commentLines = plainCommentLines(t.File)
	}
	_, isPlain := source.SpanAt(t.commentLines, offset)
	return isPlain || t.SettingAt(offset) == Prose
}

// plainCommentLines returns the lines of JavaScript that start as a comment does, with no template left open above them:
// no other string spans lines there. The result is never nil.
func plainCommentLines(file *source.File) []source.Span {
	lines := []source.Span{}
	if language := source.LanguageOf(file.Path); language != source.JavaScript && language != source.TypeScript {
		return lines
	}
	start, inTemplate := 0, false
	for line := range bytes.Lines(file.Text) {
		style, words := comment.Split(line)
		_, afterEnd, _ := bytes.Cut(words, []byte("*/"))
		if !inTemplate && (style == comment.Slashes || (style == comment.Star || style == comment.Open) && len(bytes.TrimSpace(afterEnd)) == 0) {
			lines = append(lines, source.Span{Start: start, End: start + len(line)})
		} else if ticks := bytes.Count(line, []byte("`")); ticks > 0 && (ticks-bytes.Count(line, []byte("\\`")))%2 == 1 {
			inTemplate = !inTemplate
		}
		start += len(line)
	}
	return lines
}

// commentsByPunctuation takes an opener for one where it starts a word outside double quotes. The result is never nil.
func commentsByPunctuation(file *source.File) []source.Span {
	delimiters, text := source.DelimitersOf(file.Path), file.Text
	pairs := slices.Clone(delimiters.Block)
	for _, opener := range delimiters.Line {
		pairs = append(pairs, comment.Pair{Open: opener, Close: "\n"})
	}
	comments, quoted := []source.Span{}, false
	for at := 0; at < len(text) && len(pairs) > 0; at++ {
		quoted = text[at] != '\n' && quoted != (text[at] == '"')
		if quoted || at > 0 && text[at-1] > ' ' && text[at] != '<' {
			continue
		}
		i := slices.IndexFunc(pairs, func(pair comment.Pair) bool { return bytes.HasPrefix(text[at:], []byte(pair.Open)) })
		if i < 0 {
			continue
		}
		inside, _, _ := bytes.Cut(text[at:], []byte(pairs[i].Close))
		comments = append(comments, source.Span{Start: at, End: at + len(inside)})
		at += len(inside)
	}
	return comments
}
