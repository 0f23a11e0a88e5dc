package source

import (
	"cmp"
	"strings"
)

// Place is a range of text in a file.
type Place struct {
	// File is relative to the repository's top, with forward slashes.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	// Span is the same range in the file's decoded text.
	Span Span `json:"-"`
}

// PlaceOf locates span in file.
func PlaceOf(file *File, span Span) Place {
	start, end := file.Position(span.Start), file.Position(span.End)
	return Place{file.Path, start.Line, start.Column, end.Line, end.Column, span}
}

// FileStart is the place of a finding about a file as a whole.
func FileStart(path string) Place {
	return Place{File: path, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}

// Compare orders places by file and position.
func (p Place) Compare(other Place) int {
	return cmp.Or(strings.Compare(p.File, other.File), p.Line-other.Line, p.Column-other.Column)
}

// Edit replaces a range of a file's decoded text.
type Edit struct {
	Span Span
	Text string
}
