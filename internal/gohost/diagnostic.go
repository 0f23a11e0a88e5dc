package gohost

import (
	"fmt"
	"go/token"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// File is a Go file and what is wrong in it.
type File struct {
	Path string
	// Saved is the file's bytes, which every span indexes.
	Saved       []byte
	Diagnostics []Diagnostic
}

// AddTo gives the file positions in a set.
func (f *File) AddTo(set *token.FileSet) *token.File {
	positions := set.AddFile(f.Path, -1, len(f.Saved))
	positions.SetLinesForContent(f.Saved)
	return positions
}

// Diagnostic is a finding in the terms of a host.
type Diagnostic struct {
	Rule    rule.ID
	Span    source.Span
	Message string
	// Fix may be empty.
	Fix []source.Edit
}

// FixMessage describes the diagnostic's fix.
func (d Diagnostic) FixMessage() string { return "Replace with " + d.Fix[len(d.Fix)-1].Text }

// newFile puts the findings of a file in the terms of a host, which knows it by path.
func newFile(path string, checked *engine.GoFile) *File {
	file := &File{Path: path, Saved: checked.Saved()}
	for _, found := range checked.Findings {
		file.Diagnostics = append(file.Diagnostics, Diagnostic{found.Rule, checked.SavedSpan(found.Span), describe(found.Finding), found.Fix})
	}
	return file
}

// describe names the rule in the message, because neither host prints a diagnostic's category.
func describe(found *check.Finding) string {
	if found.Construct == nil {
		return inert.Line(fmt.Sprintf("%s (%s)", found.FullMessage(), found.Rule))
	}
	return inert.Line(fmt.Sprintf("%s: %s (%s)", found.Construct, found.FullMessage(), found.Rule))
}
