package refmap

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// Focus is the part of a file that is asked about.
type Focus struct {
	span source.Span
	// Construct may be nil.
	Construct   *attach.Construct
	isWholeFile bool
}

// WholeFile returns all the code of a file.
func WholeFile(file *source.File) Focus {
	return Focus{span: source.Span{End: len(file.Text)}, isWholeFile: true}
}

// CodeOnLine returns a line of a file, with the innermost construct there.
func CodeOnLine(language *attach.Language, file *source.File, line int) (Focus, error) {
	start, exists := file.OffsetOfLine(line)
	if line < 1 || !exists {
		return Focus{}, fmt.Errorf("%s has no line %d", file.Path, line)
	}
	code := Focus{span: source.Span{Start: start, End: file.LineEnd(start) + 1}}
	for _, construct := range attach.Outline(language, file) {
		if construct.Line <= line && line <= construct.EndLine {
			code.Construct = &construct
		}
	}
	return code, nil
}

// CodeNamed returns the construct with a name, whose outer parts may be left out.
func CodeNamed(language *attach.Language, file *source.File, name string) (Focus, error) {
	symbols := attach.NewSymbols(language, file)
	if construct := symbols.Find(name); construct != nil {
		return Focus{span: construct.Span, Construct: construct}, nil
	}
	var names []string
	for _, construct := range symbols.All {
		names = append(names, construct.Name)
	}
	const listed = 5
	var nearest []string
	for _, match := range suggest.NewIndex(names).Nearest(name, listed) {
		nearest = append(nearest, match.Name)
	}
	return Focus{}, fmt.Errorf("found no construct %q in %s; give a line, or one of the nearest names: %q", name, file.Path, nearest)
}

// Design returns the sections that govern the code, given the bound references of its file: those in it, on what is around it,
// and on the file. The sections cited from nearest the code come first. Limit is as for Quoter.
func (c Focus) Design(library *corpus.Library, references []*check.Reference, limit int) []QuotedSection {
	sections := QuoteCited(limit, Cited(library, Select(references, c.isGovernedBy))...)
	slices.SortStableFunc(sections, func(a, b QuotedSection) int {
		return cmp.Or(cmp.Compare(c.distance(a), c.distance(b)), a.References[0].Place.Compare(b.References[0].Place))
	})
	return sections
}

func (c Focus) isGovernedBy(reference *check.Reference) bool {
	binding := reference.Binding
	if binding.Attachment == attach.InString {
		return false
	}
	// A method may be declared away from its type.
	if binding.Attachment == attach.ToConstruct && c.Construct != nil && strings.HasPrefix(c.Construct.Name, binding.Construct.Name+".") {
		return true
	}
	return c.overlaps(reachOf(reference))
}

func (c Focus) overlaps(span source.Span) bool {
	return span.Start < c.span.End && c.span.Start < span.End
}

// distance is the length of the smallest piece of code from which a section is cited. A type that is declared elsewhere is as far as the file.
func (c Focus) distance(section QuotedSection) int {
	if c.isWholeFile {
		return 0
	}
	least := math.MaxInt
	for _, reference := range section.References {
		if reach := reachOf(reference); c.overlaps(reach) {
			least = min(least, reach.End-reach.Start)
		}
	}
	return least
}

// reachOf returns the text that a bound reference speaks for. Where that is not known, it errs on the wide side.
func reachOf(reference *check.Reference) source.Span {
	binding, own := reference.Binding, reference.Span
	switch {
	case binding.Attachment == attach.ToFile, binding.Attachment == attach.None:
	case binding.Code != source.Span{}:
		return source.Span{Start: min(own.Start, binding.Block.Start, binding.Code.Start), End: max(own.End, binding.Code.End)}
	case binding.Construct != nil:
		return binding.Construct.Span
	case binding.Attachment == attach.Orphan:
		return own
	default:
		return source.Span{Start: own.Start, End: math.MaxInt}
	}
	return source.Span{End: math.MaxInt}
}
