package fix

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// firstLine returns an annotation up to the end of the line on which its target ends.
func firstLine(file *source.File, found annotation.Annotation) source.Span {
	end := min(found.Span.End, file.LineEnd(found.HeadEnd))
	return source.Span{Start: found.Span.Start, End: attach.SkipSpaceBack(file.Text, end)}
}

// removal deletes a span, and with it the brackets, comment and lines that held nothing else.
func removal(file *source.File, span source.Span, in enclosure) source.Edit {
	text := file.Text
	for span.Start > 0 && span.End < len(text) && wraps(file, text[span.Start-1], text[span.End]) {
		span = source.Span{Start: span.Start - 1, End: span.End + 1}
	}
	span = withEmptiedComment(file, span, in)
	lineStart, lineEnd := file.LineStart(span.Start), file.LineEnd(span.End)
	before, after := text[lineStart:span.Start], text[span.End:lineEnd]
	blanksBefore := len(before) - len(bytes.TrimRight(before, " \t"))
	blanksAfter := len(after) - len(bytes.TrimLeft(after, " \t"))
	switch {
	case comment.IsBlank(before) && comment.IsBlank(after) && partsLines(file, lineStart, lineEnd):
		span = source.Span{Start: lineStart, End: span.End + blanksAfter}
	case comment.IsBlank(before) && comment.IsBlank(after):
		return source.Edit{Span: withEmptiedParagraph(file, source.Span{Start: lineStart, End: min(lineEnd+1, len(text))})}
	case string(bytes.TrimSpace(before)) == "*" && bytes.HasPrefix(after[blanksAfter:], []byte("*/")):
		span = source.Span{Start: span.Start - blanksBefore - 1, End: span.End + blanksAfter}
	case comment.IsBlank(after) && bytes.HasSuffix(bytes.TrimSpace(before), []byte{'\\'}): // the blank keeps it from continuing the line
	case comment.IsBlank(after):
		span = source.Span{Start: span.Start - blanksBefore, End: span.End + blanksAfter}
	case blanksBefore > 0 && blanksAfter == 0 && bytes.ContainsAny(after[:1], ".,;)"):
		span.Start -= blanksBefore
	case blanksBefore > 0 || len(before) == 0:
		span.End += blanksAfter
	case blanksAfter == 0 && !bytes.ContainsAny([]byte{before[len(before)-1], after[0]}, "()[]{}<>,;.\"'|"): // the two sides must not become one token
		return source.Edit{Span: span, Text: " "}
	}
	return source.Edit{Span: span}
}

// partsLines reports whether the lines above and below one would be read as one if it went.
func partsLines(file *source.File, lineStart, lineEnd int) bool {
	if lineStart == 0 || lineEnd == len(file.Text) {
		return false
	}
	above, below := file.LineAt(lineStart-1), bytes.TrimSpace(file.LineAt(lineEnd+1))
	if source.KindOf(file.Path) == source.Markdown {
		underlines := len(below) > 0 && len(bytes.Trim(below, "-=")) == 0
		return underlines && !comment.IsBlank(above)
	}
	return bytes.HasSuffix(above, []byte{'\\'})
}

func wraps(file *source.File, before, after byte) bool {
	isEmphasis := source.KindOf(file.Path) == source.Markdown && (before == '*' || before == '_')
	return before == '(' && after == ')' || before == after && (before == '`' || isEmphasis)
}

// withEmptiedComment widens a span to the punctuation of a comment, or of a comment's line, that holds only that.
func withEmptiedComment(file *source.File, span source.Span, in enclosure) source.Span {
	const padding = comment.Blanks + "\n*!"
	onlyPadding := func(start, end int, more string) bool {
		return start <= end && len(bytes.Trim(file.Text[start:end], padding+more)) == 0
	}
	rest := bytes.TrimSpace(file.Text[span.End:file.LineEnd(span.End)])
	switch before := bytes.TrimSpace(lineBefore(file, span.Start)); {
	case in.closer.End > 0 && onlyPadding(in.opener.End, span.Start, "") && onlyPadding(span.End, in.closer.Start, ""):
		// In some languages a comment that holds a line end also ends a statement.
		whole := source.Span{Start: in.opener.Start, End: in.closer.End}
		if file.LineEnd(whole.Start) >= whole.End || attach.StartsLine(file, whole.Start) {
			return whole
		}
	case in.leader != "":
		// Words that follow on the line still need the opener, unless they bring their own.
		if onlyPadding(in.opener.End, span.Start, in.leader) && (len(rest) == 0 || bytes.HasPrefix(rest, []byte(in.leader))) {
			span.Start = in.opener.Start
		}
	case len(rest) == 0 && isLineSign(file, string(before)):
		span.Start = file.LineStart(span.Start)
	}
	return span
}

// isLineSign is true of the star that leads a line of a block comment, and of what starts a list item, a quotation or a heading.
func isLineSign(file *source.File, text string) bool {
	return text == "*" || source.KindOf(file.Path) == source.Markdown && (text == "+" || text == "-" || text == "//" || strings.Trim(text, "#>") == "")
}

// withEmptiedParagraph adds the blank comment line above some whole lines, if it would part nothing from anything.
func withEmptiedParagraph(file *source.File, lines source.Span) source.Span {
	if lines.Start == 0 {
		return lines
	}
	style, _ := comment.Split(file.LineAt(lines.Start))
	above, aboveText := comment.Split(file.LineAt(lines.Start - 1))
	below, belowText := comment.Split(file.LineAt(lines.End))
	if above == style && style != comment.Bare && style != comment.Open && comment.IsBlank(aboveText) && len(bytes.TrimSpace(file.LineAt(lines.Start-1))) <= len("///") &&
		(below != style || comment.IsBlank(belowText)) {
		lines.Start = file.LineStart(lines.Start - 1)
	}
	return lines
}
