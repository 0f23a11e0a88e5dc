package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// DesignRequest narrows a file to some of its code. With neither a line nor a construct, all of it is meant.
type DesignRequest struct {
	Line int
	// Construct is a name, whose outer parts may be left out.
	Construct string
	// QuotedLines is the most that is quoted of a section, or 0 for no limit.
	QuotedLines int
}

// Design is the sections that govern some code.
type Design struct {
	*check.Result
	// Construct is the one that was named, or the innermost at the line. It may be nil.
	Construct *attach.Construct
	// Sections has those that are cited from nearest the code first or, for a whole file, is in the order of the file.
	Sections []GoverningSection
}

// GoverningSection is a section, with those references to it that govern some code.
type GoverningSection struct {
	Document *refmap.Referent
	*refmap.Section
	Quote refmap.Quote
}

// Design answers for the input's one file. Code is governed by the references in it, on what is around it, and on its file.
func (e *Engine) Design(request DesignRequest) (*Design, error) {
	name := e.Names[0]
	if presence, _ := e.Workspace.Lookup(name); presence == repo.Folder {
		return nil, fmt.Errorf("%s is a folder; name one file", name)
	}
	file, err := e.Workspace.Read(name)
	if err != nil {
		return nil, err
	}
	code, err := e.codeAt(file, request)
	if err != nil {
		return nil, err
	}
	result, err := e.checkFile(name, check.BindAll)
	if err != nil {
		return nil, err
	}
	design := &Design{Result: result, Construct: code.construct}
	for _, document := range refmap.Cited(e.Workspace.Library, refmap.Select(result.References, code.isGovernedBy)) {
		quote := document.Quoter(request.QuotedLines)
		for i, section := range document.Sections {
			if len(section.References) > 0 {
				design.Sections = append(design.Sections, GoverningSection{document, section, quote(i)})
			}
		}
	}
	slices.SortStableFunc(design.Sections, func(a, b GoverningSection) int {
		return cmp.Or(cmp.Compare(code.distance(a), code.distance(b)), a.References[0].Place.Compare(b.References[0].Place))
	})
	return design, nil
}

// governedCode is the part of a file that is asked about.
type governedCode struct {
	span        source.Span
	construct   *attach.Construct
	isWholeFile bool
}

func (e *Engine) codeAt(file *source.File, request DesignRequest) (governedCode, error) {
	switch {
	case request.Line != 0 && request.Construct != "":
		return governedCode{}, errors.New("give a line or a construct, not both")
	case request.Line != 0:
		return e.codeOnLine(file, request.Line)
	case request.Construct != "":
		return e.codeNamed(file, request.Construct)
	}
	return governedCode{span: source.Span{End: len(file.Text)}, isWholeFile: true}, nil
}

func (e *Engine) codeOnLine(file *source.File, line int) (governedCode, error) {
	start, exists := file.OffsetOfLine(line)
	if line < 1 || !exists {
		return governedCode{}, fmt.Errorf("%s has no line %d", file.Path, line)
	}
	code := governedCode{span: source.Span{Start: start, End: file.LineEnd(start) + 1}}
	for _, construct := range attach.Outline(attach.LanguageOf(e.input.Backends, file), file) {
		if construct.Line <= line && line <= construct.EndLine {
			code.construct = &construct
		}
	}
	return code, nil
}

func (e *Engine) codeNamed(file *source.File, name string) (governedCode, error) {
	symbols := attach.NewSymbols(attach.LanguageOf(e.input.Backends, file), file)
	if construct := symbols.Find(name); construct != nil {
		return governedCode{span: construct.Span, construct: construct}, nil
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
	return governedCode{}, fmt.Errorf("found no construct %q in %s; give a line, or one of the nearest names: %q", name, file.Path, nearest)
}

func (c governedCode) isGovernedBy(reference *check.Reference) bool {
	binding := reference.Binding
	if binding.Attachment == attach.InString {
		return false
	}
	// A method may be declared away from its type.
	if binding.Attachment == attach.ToConstruct && c.construct != nil && strings.HasPrefix(c.construct.Name, binding.Construct.Name+".") {
		return true
	}
	return c.overlaps(reachOf(reference))
}

func (c governedCode) overlaps(span source.Span) bool {
	return span.Start < c.span.End && c.span.Start < span.End
}

// distance is the length of the smallest piece of code from which a section is cited. A type that is declared elsewhere is as far as the file.
func (c governedCode) distance(section GoverningSection) int {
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
