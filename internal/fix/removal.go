package fix

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/source"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// A directive is a comment for some other tool, which the grammar may take for more of a gloss.
	directive = lazyPattern(`(?:\n[ \t]*(?://+|#+|--+|\*)?|[ \t](?://|#))[ \t]*` +
		`(?:(?:go|nolint|lint|type|pylint|pyright|mypy|fmt|rubocop|swiftlint|ref-check):|(?:TODO|FIXME|SAFETY|NOLINT\w*|noqa|nolint|nosec|pragma|shellcheck|clang-format)\b|` +
		`(?:eslint|prettier|biome|istanbul|c8|deno-lint)[- ](?:disable|enable|ignore))|\n[ \t]*//(?:[a-z0-9]+:[a-z0-9]|line |export |extern )`)
	citationTail = lazyPattern("^`?(?:[ \t]*\\[[\\w.-]+\\])?")
	blockOpener  = lazyPattern(`(?:/\*[*!]*|<!--)[\s*]*$`)
	blockCloser  = lazyPattern(`^[\s*]*?(?:\*/|-->)`)
	lineOpener   = lazyPattern(`(?:^[ \t]*[*+>-]|//[/!]*|#+|--+|;+)[ \t]*$`)
)

// nearby bounds how far from an annotation its comment's delimiters are sought.
const nearby = 200

// ownWords returns the part of an annotation's span that is surely not someone else's text.
func ownWords(file *source.File, found annotation.Annotation, binding attach.Binding) source.Span {
	span, cited := found.Span, max(found.TargetSpan.End, found.AnchorSpan.End)
	if binding.Block.End >= cited {
		span.End = min(span.End, binding.Block.End)
	}
	cited += len(citationTail().Find(file.Text[cited:span.End]))
	// In the middle of a sentence, words that follow with no separator are the rest of that sentence.
	rest := string(bytes.TrimSpace(file.Text[cited:span.End]))
	before := file.Text[file.LineStart(span.Start):span.Start]
	inSentence := bytes.ContainsFunc(before[max(0, len(bytes.TrimRight(before, comment.Blanks))-1):], func(r rune) bool { return r > 0x7f || attach.IsWordByte(byte(r)) })
	if inSentence && strings.TrimLeft(rest, ":—–-") == rest {
		span.End = cited
	} else if at := directive().FindIndex(file.Text[cited:span.End]); at != nil {
		span.End = cited + at[0]
	}
	span.End = max(cited, attach.SkipSpaceBack(file.Text, span.End))
	return span
}

// firstLine returns an annotation up to the end of the line on which its target ends.
func firstLine(file *source.File, found annotation.Annotation) source.Span {
	end := min(found.Span.End, file.LineEnd(found.TargetSpan.End))
	return source.Span{Start: found.Span.Start, End: attach.SkipSpaceBack(file.Text, end)}
}

// removal deletes a span, and with it the brackets, comment and lines that held nothing else.
func removal(file *source.File, span source.Span, binding attach.Binding) finding.Edit {
	text := file.Text
	for span.Start > 0 && span.End < len(text) && wraps(file, text[span.Start-1], text[span.End]) {
		span = source.Span{Start: span.Start - 1, End: span.End + 1}
	}
	span = withEmptiedComment(file, span, binding)
	lineStart, lineEnd := file.LineStart(span.Start), file.LineEnd(span.End)
	before, after := text[lineStart:span.Start], text[span.End:lineEnd]
	blanksBefore := len(before) - len(bytes.TrimRight(before, " \t"))
	blanksAfter := len(after) - len(bytes.TrimLeft(after, " \t"))
	switch {
	case comment.IsBlank(before) && comment.IsBlank(after):
		return finding.Edit{Span: withEmptiedParagraph(file, source.Span{Start: lineStart, End: min(lineEnd+1, len(text))})}
	case string(bytes.TrimSpace(before)) == "*" && bytes.HasPrefix(after[blanksAfter:], []byte("*/")):
		span = source.Span{Start: span.Start - blanksBefore - 1, End: span.End + blanksAfter}
	case comment.IsBlank(after):
		span = source.Span{Start: span.Start - blanksBefore, End: span.End + blanksAfter}
	case blanksBefore > 0 && blanksAfter == 0 && bytes.ContainsAny(after[:1], ".,;)"):
		span.Start -= blanksBefore
	case blanksBefore > 0 || len(before) == 0:
		span.End += blanksAfter
	case blanksAfter == 0 && attach.IsWordByte(before[len(before)-1]) && attach.IsWordByte(after[0]):
		return finding.Edit{Span: span, Text: " "}
	}
	return finding.Edit{Span: span}
}

func wraps(file *source.File, before, after byte) bool {
	isEmphasis := source.KindOf(file.Path) == source.Markdown && (before == '*' || before == '_')
	return before == '(' && after == ')' || before == after && (before == '`' || isEmphasis)
}

// withEmptiedComment widens a span to the punctuation of a comment, or of a comment's line, that holds only that.
func withEmptiedComment(file *source.File, span source.Span, binding attach.Binding) source.Span {
	text, lineStart, parsed := file.Text, file.LineStart(span.Start), binding.Comment.End > 0
	from := max(0, span.Start-nearby, binding.Comment.Start)
	opener, closer := blockOpener().FindIndex(text[from:span.Start]), blockCloser().Find(text[span.End:min(len(text), span.End+nearby)])
	if opener != nil && closer != nil && (!parsed || from+opener[0] == binding.Comment.Start) {
		return source.Span{Start: from + opener[0], End: span.End + len(closer)}
	}
	from = max(from, lineStart)
	opener = lineOpener().FindIndex(text[from:span.Start])
	if opener == nil {
		return span
	}
	// Words that follow on the line still need the opener, unless they bring their own.
	rest := text[span.End:file.LineEnd(span.End)]
	if sign := bytes.TrimSpace(text[from+opener[0] : span.Start]); !comment.IsBlank(rest) && (string(sign) == "*" || !bytes.HasPrefix(bytes.TrimSpace(rest), sign)) {
		return span
	}
	start := from + opener[0]
	trailsCode := start == binding.Comment.Start
	if !parsed && start > 0 {
		trailsCode = source.KindOf(file.Path) != source.Markdown && (text[start-1] == ' ' || text[start-1] == '\t')
	}
	if trailsCode || attach.StartsLine(file, start) {
		span.Start = start
	}
	return span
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
