package annotation

import "github.com/refcheck/ref-check/internal/source"

// UntaggedNumber reads the numbered document and anchor that start text, which lies at offset in its file.
func (g *Grammar) UntaggedNumber(text string, offset int) (Annotation, bool) {
	cited, ok := g.numbered(text)
	return untagged(cited, text, offset), ok && cited.malformed == ""
}

// UntaggedPath reads the first length bytes of text as a path, with any anchor after it. Text lies at offset in its file.
func UntaggedPath(text string, length, offset int) Annotation {
	return untagged(citePath(text[:length], text), text, offset)
}

func untagged(cited parsedTarget, text string, offset int) Annotation {
	raw := squeeze(text[:cited.end])
	cited.shift(offset)
	return Annotation{
		Span: source.Span{Start: offset, End: cited.end}, HeadEnd: cited.end, Raw: raw,
		Target: cited.target, TargetSpan: cited.targetSpan,
		Anchor: cited.anchor, AnchorForm: cited.form, AnchorSpan: cited.anchorSpan, AnchorClause: cited.clause,
		SlugSpan: source.Span{Start: cited.targetSpan.End, End: cited.targetSpan.End + cited.slugLength},
	}
}
