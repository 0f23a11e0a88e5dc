package rebinding

import (
	"bytes"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// MayDiffer is false of an annotation above code that starts as it did, which spares a parse.
func (p *VersionPair) MayDiffer(kept Kept) bool {
	if !p.After.HasLanguage() {
		return false
	}
	if !bytes.Equal(restOfLine(p.Before.File, kept.Was.Span), restOfLine(p.After.File, kept.Now.Span)) {
		return true
	}
	now := codeBelow(p.After.File, kept.Now.Span)
	return now == nil || !slices.EqualFunc(codeBelow(p.Before.File, kept.Was.Span), now, bytes.Equal)
}

// restOfLine may hold code, if the annotation is in a block comment. It is bounded, since one line may hold many.
func restOfLine(file *source.File, span source.Span) []byte {
	return bytes.TrimSpace(file.Text[span.End:min(file.LineEnd(span.End), span.End+annotation.MaxLength)])
}

// lookDown is how many lines below an annotation are read before the question is left to the parser.
const lookDown = 100

// codeBelow returns enough of the lines below an annotation to hold the name of what they declare, or nil.
func codeBelow(file *source.File, span source.Span) (lines [][]byte) {
	// A name may stand below a template's parameters and a return type, and below decorators of any length.
	wanted, depth, read := 4, 0, 0
	for line := range bytes.Lines(file.Text[file.LineEnd(span.End):]) {
		read++
		if read > lookDown {
			return nil
		}
		line = bytes.TrimSpace(line)
		// A gap above the code parts the annotation from it.
		if len(line) == 0 && read > 1 && lines == nil {
			lines = append(lines, line)
		}
		if IsCommentary(line) {
			continue
		}
		lines = append(lines, line)
		if depth > 0 || bytes.ContainsAny(line[:1], "@#[") {
			depth = max(0, depth+bytes.Count(line, []byte("("))-bytes.Count(line, []byte(")")))
			continue
		}
		wanted--
		// A test's name may be on the line after its bracket.
		if wanted == 0 || bytes.ContainsAny(bytes.TrimSuffix(line, []byte("(")), "({=;") {
			break
		}
	}
	return lines
}

// IsCommentary is true of a trimmed line that is empty or looks like a comment's. "#define" and "#[test]" do not.
func IsCommentary(line []byte) bool {
	style, text := comment.Split(line)
	if style == comment.Hash || style == comment.Star {
		return len(text) == 0 || text[0] == ' '
	}
	return style != comment.Bare || len(line) == 0 || string(line) == "*/"
}
