package htmlreport

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

const (
	// lineBudget is shared among the references, so the page of a huge repository shows less of each.
	lineBudget             = 300_000
	fewestLines, mostLines = 3, 30
	excerptsPerChunk       = 256
)

// excerpt is the source shown for a place.
type excerpt struct {
	source.Excerpt
	// Mark holds the first and last lines of the place itself.
	Mark [2]int `json:"mark"`
	// More counts the lines by which the code was cut short.
	More int `json:"more,omitzero"`
	// Comment is the last line of a comment that is already open when the excerpt starts.
	Comment int    `json:"comment,omitzero"`
	Syntax  syntax `json:"syntax,omitzero"`
}

// syntax is what the highlighter needs to know of a language.
type syntax struct {
	Name   string   `json:"name"`
	Line   []string `json:"line"`
	Blocks []string `json:"blocks"`
}

// shown says where a place's source is: the chunk and the index in it.
type shown struct {
	chunk    [2]int
	language string
}

// sources holds what was written for each place of a finding or a reference.
type sources map[source.Place]shown

// writeSources reads each file once, and writes an excerpt for every reference and finding in it.
func (r Report) writeSources(chunks *chunkWriter) sources {
	references := map[source.Place]*check.Reference{}
	var places []source.Place
	for i := range r.Result.References {
		reference := &r.Result.References[i]
		references[reference.Place] = reference
		places = append(places, reference.Place)
	}
	for i := range r.Result.Findings {
		places = append(places, r.Result.Findings[i].Place)
	}
	slices.SortStableFunc(places, source.Place.Compare)
	places = slices.Compact(places)

	limit := min(max(lineBudget/max(len(places), 1), fewestLines), mostLines)
	written := make(sources, len(places))
	var file *source.File
	var language syntax
	for number, batch := range slices.Collect(slices.Chunk(places, excerptsPerChunk)) {
		excerpts := make([]excerpt, len(batch))
		for i, place := range batch {
			if file == nil || file.Path != place.File {
				file = r.read(place.File)
				language = r.syntaxOf(file)
			}
			excerpts[i] = newExcerpt(file, place, references[place], limit)
			excerpts[i].Syntax = language
			written[place] = shown{[2]int{number, i}, language.Name}
		}
		chunks.write("source-"+strconv.Itoa(number), excerpts)
	}
	return written
}

// read returns no text for what a finding can be about although it is not a text file, such as a dangling link.
func (r Report) read(name string) *source.File {
	if file, err := r.Workspace.Read(name); err == nil {
		return file
	}
	return &source.File{Path: name}
}

func (r Report) syntaxOf(file *source.File) syntax {
	if source.KindOf(file.Path) == source.Markdown {
		return syntax{Name: "Markdown"}
	}
	language := attach.LanguageOf(r.Backends, file)
	if language == nil {
		return syntax{Name: "Other"}
	}
	known := syntax{Name: language.Name, Line: language.LineComments}
	for _, block := range language.BlockComments {
		known.Blocks = append(known.Blocks, block.Open, block.Close)
	}
	return known
}

// newExcerpt shows a place and the code that its reference, which may be nil, is attached to.
// It shows no more than that, because the page is passed around, and the next line of a settings file may be a secret.
func newExcerpt(file *source.File, place source.Place, reference *check.Reference, limit int) excerpt {
	first, last := place.Line, place.EndLine
	var comment source.Span
	// The file is read a second time, and may have shrunk since the check.
	if reference != nil && max(reference.Binding.Block.End, reference.Binding.Code.End) <= len(file.Text) {
		binding := reference.Binding
		comment = binding.Comment
		switch {
		case binding.Attachment == attach.Orphan:
			gap := engine.OrphanExcerpt(check.Finding{Place: place, Intended: binding.Intended}, file)
			first, last = gap.Line, gap.Line+len(gap.Lines)-1
		case binding.Block.End > 0:
			span := binding.Block
			if binding.Code.End > 0 {
				span = source.Span{Start: min(span.Start, binding.Code.Start), End: max(span.End, binding.Code.End)}
			}
			first, last = max(file.Line(span.Start), first-limit/8), max(file.Line(span.End-1), last)
		}
	}
	cut := excerpt{Excerpt: file.Excerpt(first, min(last, first+limit-1)), Mark: [2]int{place.Line, place.EndLine}}
	cut.More = max(0, last-(first+limit-1))
	if comment.End > 0 && file.Line(comment.Start) < first {
		cut.Comment = file.Line(comment.End - 1)
	}
	if marked := place.Line - cut.Line; marked >= 0 && marked < len(cut.Lines) && place.Span.End > 0 && place.Span.Start < len(file.Text) {
		cut.Lines[marked] = around(file, place.Span)
	}
	for i, line := range cut.Lines {
		cut.Lines[i] = inert.Line(line)
	}
	return cut
}

// around returns the line on which span starts or, if that is long, the part of it that holds the span's start.
func around(file *source.File, span source.Span) string {
	const width, lead = 320, 60
	// A line may be megabytes long and hold thousands of places, so it is never searched to its ends.
	from := max(0, span.Start-width)
	before := file.Text[from:span.Start]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	after, _, _ := bytes.Cut(file.Text[span.Start:min(len(file.Text), span.Start+width+2)], []byte("\n"))
	after = bytes.TrimSuffix(after, []byte("\r"))
	opening, closing := "", ""
	if len(before) > lead && len(before)+len(after) > width {
		before, opening = before[len(before)-lead:], "…"
	}
	if room := width - len(before); len(after) > room {
		after, closing = after[:room], "…"
	}
	return opening + strings.ToValidUTF8(string(before)+string(after), "") + closing
}
