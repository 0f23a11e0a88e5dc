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

// shown is the place of a finding or a reference.
type shown struct {
	place *source.Place
	// reference is nil if only findings are there.
	reference *check.Reference
	language  string
}

// sources holds the places in the order of their excerpts, which fill one chunk after another.
type sources []shown

func (r Report) sources() sources {
	all := make(sources, 0, len(r.Result.References)+len(r.Result.Findings))
	for _, reference := range r.Result.References {
		all = append(all, shown{place: &reference.Place, reference: reference})
	}
	for _, found := range r.Result.Findings {
		all = append(all, shown{place: &found.Place})
	}
	slices.SortStableFunc(all, func(a, b shown) int { return a.place.Compare(*b.place) })
	return slices.CompactFunc(all, func(a, b shown) bool { return *a.place == *b.place })
}

// indexOf finds a place that is among the sources.
func (s sources) indexOf(place source.Place) int {
	index, _ := slices.BinarySearchFunc(s, place, func(at shown, place source.Place) int { return at.place.Compare(place) })
	for *s[index].place != place { // several may start together
		index++
	}
	return index
}

// writeSources writes an excerpt for every reference and finding.
func (r Report) writeSources(chunks *chunkWriter) sources {
	all := r.sources()
	limit := min(max(lineBudget/max(len(all), 1), fewestLines), mostLines)
	// The chunks that start in one file go to one worker, so that no file is read more than twice.
	var starts []int
	for start := 0; start < len(all); start += excerptsPerChunk {
		if start == 0 || all[start].place.File != all[start-excerptsPerChunk].place.File {
			starts = append(starts, start)
		}
	}
	starts = append(starts, len(all))
	chunks.writeEach(len(starts)-1, func(i int, to *chunkWriter) {
		r.writeExcerpts(to, all[starts[i]:starts[i+1]], starts[i]/excerptsPerChunk, limit)
	})
	return all
}

// writeExcerpts writes chunks from a number on, and notes the language of each place.
func (r Report) writeExcerpts(chunks *chunkWriter, places sources, number, limit int) {
	var file *source.File
	var language syntax
	for batch := range slices.Chunk(places, excerptsPerChunk) {
		excerpts := make([]excerpt, len(batch))
		for i, at := range batch {
			if file == nil || file.Path != at.place.File {
				file = r.read(at.place.File)
				language = r.syntaxOf(file)
			}
			excerpts[i] = newExcerpt(file, *at.place, at.reference, limit)
			excerpts[i].Syntax, batch[i].language = language, language.Name
		}
		chunks.write("source-"+strconv.Itoa(number), excerpts)
		number++
	}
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
			gap := engine.OrphanExcerpt(&check.Finding{Place: place, Intended: binding.Intended}, file)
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
