// Package annotation is the grammar of references: it finds them in text and takes them apart.
// It never parses the host language, so what it finds does not depend on a parser's success.
package annotation

import (
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// Tag is the usual spelling of the word that starts an annotation.
const Tag = "@ref"

// Annotation is one reference as it is written.
type Annotation struct {
	// Span runs from the tag to the end of the gloss, over several lines if that wraps.
	Span source.Span
	// HeadEnd is where the target, anchor and relation end, with any quotes or brackets around them.
	HeadEnd int
	// TargetSpan and AnchorSpan hold the bare names, and RelationSpan the word between the brackets.
	TargetSpan, AnchorSpan, RelationSpan source.Span
	// AnchorClause is the anchor with its sign. If there is none, it is empty and lies where one would go.
	AnchorClause source.Span
	// Raw is the annotation on one line, each run of blanks made one space.
	Raw    string
	Target Target
	// Anchor is percent-decoded. A heading's words are given as their slug, and ":9" as "L9".
	Anchor     string
	AnchorForm AnchorForm
	Relation   string
	Gloss      string
	// SlugSpan holds the rest of a file name after a document's number, as "-tokens" in "LLP 0042-tokens#rotation".
	SlugSpan source.Span
	// InLink is set if the target is the address of a Markdown link or, where that cannot be checked, its text.
	InLink bool
	// Label is set if the target is a Markdown link whose text names a numbered document too.
	Label *Label
	// Malformed says what is wrong with something that was meant as a reference but is not one.
	Malformed string
	// Tentative is set if the words may as well be prose or Doxygen's. The project must then bear them out.
	Tentative bool
	// anchorInProse is set if the anchor starts a line and words follow it, where "#" might not be read as its sign.
	anchorInProse bool
}

// Head returns the annotation up to its gloss.
func (a *Annotation) Head() source.Span { return source.Span{Start: a.Span.Start, End: a.HeadEnd} }

// Spans returns all the annotation's spans, to be moved. It gives the annotation a Label of its own.
func (a *Annotation) Spans() []*source.Span {
	spans := []*source.Span{&a.Span, &a.TargetSpan, &a.AnchorSpan, &a.AnchorClause, &a.RelationSpan, &a.SlugSpan}
	if a.Label == nil {
		return spans
	}
	a.Label = new(*a.Label)
	return append(spans, &a.Label.TargetSpan)
}

// Label is the document that the text of a link names.
type Label struct {
	Target     Target
	TargetSpan source.Span
	Anchor     string
	AnchorForm AnchorForm
}

// TargetKind is the sort of thing that a reference points at.
type TargetKind int

// The kinds of target.
const (
	Numbered TargetKind = iota + 1
	Path
	Shorthand
	URL
	Commit
	Issue
)

// Target is what a reference points at.
type Target struct {
	Kind TargetKind
	// Series is the name, in capitals, of a numbered document's series.
	Series string
	// Name is the normalised number, the path with forward slashes, the shorthand, URL, commit or issue id.
	Name string
}

// String returns the target in its normal spelling.
func (t Target) String() string {
	switch t.Kind {
	case Numbered:
		return t.Series + " " + t.Name
	case Commit:
		return commitPrefix + t.Name
	case Issue:
		return issuePrefix + t.Name
	case Path, Shorthand, URL:
	}
	return t.Name
}

// WithAnchor returns the target followed by anchor, if there is one.
func (t Target) WithAnchor(anchor string) string { return WithAnchor(t.String(), anchor) }

// WithAnchor returns a target, in any spelling, followed by anchor, if there is one.
func WithAnchor(target, anchor string) string {
	if anchor == "" {
		return target
	}
	return target + "#" + anchor
}

// IsRelative reports whether the target is a path that can only start at the citing file's folder.
func (t Target) IsRelative() bool {
	return t.Kind == Path && (strings.HasPrefix(t.Name, "./") || strings.HasPrefix(t.Name, "../"))
}

// NormalNumber pads a document number to four digits, and each sub-document number to three.
func NormalNumber(number string) string {
	if len(number) == 4 && !strings.Contains(number, ".") {
		return number
	}
	parts, width := strings.Split(number, "."), 4
	for i, part := range parts {
		part = strings.TrimLeft(part, "0")
		parts[i], width = strings.Repeat("0", max(0, width-len(part)))+part, 3
	}
	return strings.Join(parts, ".")
}

// Grammar is the part of the syntax that a project chooses.
type Grammar struct {
	// Series holds names in capitals.
	Series []string
	// Optional holds the names that are series only where Exists says so. It is asked only when one is met.
	Optional   []string
	Exists     func(series string) bool
	Shorthands []string
}
