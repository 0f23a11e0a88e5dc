package fix

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// enclosure is the comment, or the Markdown prose, that holds an annotation.
type enclosure struct {
	// opener and closer are empty unless they can go when nothing is left between them.
	opener, closer source.Span
	// leader starts each line of a comment that ends with its line.
	leader string
	// end is where its words must have ended.
	end int
}

// reach bounds how far from an annotation its comment's delimiters are sought.
const reach = annotation.MaxLength

// enclosureOf reports false where neither a parser nor the file's name says how a comment ends.
func enclosureOf(file *source.File, offset int, binding attach.Binding, fenced bool) (enclosure, bool) {
	delimiters := source.DelimitersOf(file.Path)
	if binding.Comment.End > 0 {
		return parsedEnclosure(file, binding, delimiters), true
	}
	if fenced {
		delimiters.Line = []string{"//", "#", "--"}
	}
	if in, ok := blockAround(file, offset, delimiters.Block); ok {
		return in, true
	}
	if in, ok := lineCommentAround(file, offset, delimiters.Line); ok {
		return in, true
	}
	return enclosure{end: len(file.Text)}, source.KindOf(file.Path) == source.Markdown && !fenced
}

func parsedEnclosure(file *source.File, binding attach.Binding, delimiters comment.Delimiters) enclosure {
	span := binding.Comment
	text := string(file.Text[span.Start:span.End])
	for _, pair := range delimiters.Block {
		if strings.HasPrefix(text, pair.Open) && strings.HasSuffix(text, pair.Close) {
			return blockEnclosure(span, pair)
		}
	}
	// A script with no extension has a parser too.
	for _, leader := range []string{"//", "#", "--"} {
		if strings.HasPrefix(text, leader) && !strings.HasPrefix(text, "--[") {
			return enclosure{opener: source.Span{Start: span.Start, End: span.Start + len(leader)}, leader: leader, end: binding.Block.End}
		}
	}
	// A docstring may be all the body that a function has, so its quotes stay.
	return enclosure{end: span.Start + len(strings.TrimRight(text, `"']=*/`))}
}

func blockEnclosure(span source.Span, pair comment.Pair) enclosure {
	end := span.End - len(pair.Close)
	return enclosure{opener: source.Span{Start: span.Start, End: span.Start + len(pair.Open)}, closer: source.Span{Start: end, End: span.End}, end: end}
}

func blockAround(file *source.File, offset int, pairs []comment.Pair) (enclosure, bool) {
	from := max(0, offset-reach)
	before, after := file.Text[from:offset], file.Text[offset:min(len(file.Text), offset+reach)]
	for _, pair := range pairs {
		opener, closer := bytes.LastIndex(before, []byte(pair.Open)), bytes.Index(after, []byte(pair.Close))
		if opener >= 0 && closer >= 0 && !bytes.Contains(before[opener:], []byte(pair.Close)) && !isQuoted(file, from+opener) {
			return blockEnclosure(source.Span{Start: from + opener, End: offset + closer + len(pair.Close)}, pair), true
		}
	}
	return enclosure{}, false
}

func lineCommentAround(file *source.File, offset int, leaders []string) (enclosure, bool) {
	lineStart := file.LineStart(offset)
	for at := max(lineStart, offset-reach); at < offset; at++ {
		startsWord := at == lineStart || comment.IsBlank(file.Text[at-1:at])
		for _, leader := range leaders {
			if startsWord && bytes.HasPrefix(file.Text[at:], []byte(leader)) && !isQuoted(file, at) {
				return enclosure{opener: source.Span{Start: at, End: at + len(leader)}, leader: leader, end: len(file.Text)}, true
			}
		}
	}
	return enclosure{}, false
}

// isQuoted reports whether a quotation mark is left open before offset on its line.
func isQuoted(file *source.File, offset int) bool {
	before := lineBefore(file, offset)
	return isOpen(before, `"`) || isOpen(before, "'") && source.KindOf(file.Path) != source.Markdown
}

func isOpen(text []byte, mark string) bool { return bytes.Count(text, []byte(mark))%2 == 1 }

func lineBefore(file *source.File, offset int) []byte {
	return file.Text[max(file.LineStart(offset), offset-reach):offset]
}

// wordsOn returns where the words of the line at start begin, and false if the enclosure does not go on there.
func (in enclosure) wordsOn(file *source.File, start int) (int, bool) {
	line := file.Text[start:file.LineEnd(start)]
	text := bytes.TrimLeft(line, comment.Blanks)
	switch {
	case !bytes.HasPrefix(text, []byte(in.leader)):
		return 0, false
	case in.leader != "":
		text = bytes.TrimLeft(text, in.leader+"!")
	case source.KindOf(file.Path) != source.Markdown:
		text = bytes.TrimPrefix(text, []byte("*"))
	}
	return start + len(line) - len(bytes.TrimLeft(text, comment.Blanks)), true
}
