package annotation

import (
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// RespellAnchor returns the bytes to replace, and their new text, for the annotation to cite another anchor or none.
// Title is the heading that the new anchor names, if it is known; an annotation that gave words keeps to words.
func (a *Annotation) RespellAnchor(anchor, title string) (source.Span, string) {
	inWords := a.AnchorForm == Heading || a.AnchorForm == OpenHeading
	switch {
	case anchor == "":
		return a.AnchorClause, ""
	case inWords && startsWord(title) && sectionNumberLength(title) == 0 && headingLength(title) == len(title) && Slug(title) == anchor:
		return a.AnchorSpan, title
	case a.AnchorForm == SectionNumber && numberLength(anchor) == len(anchor):
		return a.AnchorSpan, anchor
	case a.anchorInProse && !strings.Contains(anchor, "-"):
		return a.AnchorClause, "#" + anchor + ":"
	case a.AnchorForm == Fragment && a.Anchor != "":
		return a.AnchorSpan, anchor
	}
	return a.AnchorClause, "#" + anchor
}

// ShortenHeading gives the words of an OpenHeading after its first length bytes to the gloss. Text is the file's.
func (a *Annotation) ShortenHeading(text []byte, length int) {
	end := a.AnchorSpan.Start + length
	if end == a.AnchorSpan.End || a.HeadEnd != a.AnchorSpan.End {
		return
	}
	a.Gloss = squeeze(string(text[end:a.AnchorSpan.End]) + " " + a.Gloss)
	a.AnchorSpan.End, a.AnchorClause.End, a.HeadEnd = end, end, end
}
