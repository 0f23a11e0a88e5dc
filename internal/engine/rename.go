package engine

import (
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/rename"
	"github.com/refcheck/ref-check/internal/resolve"
)

// Rename plans what two operands ask for, as a person would write them in the input's folder: new words for a heading,
// a new number, a new path, or citers sent to a section that exists. Like the other renames, it reads the whole repository and writes nothing.
func (e *Engine) Rename(oldName, newName string) (*rename.Plan, error) {
	in, err := e.Project()
	if err != nil {
		return nil, err
	}
	return e.finished(e.renamer().Typed(resolve.Citation{Project: in, Dir: e.Names[0]}, oldName, newName))
}

// RenameHeading plans new words for the heading of the section at an offset of a document. rename.HeadingWords gives the span that they replace.
func (e *Engine) RenameHeading(name string, offset int, words string) (*rename.Plan, error) {
	return e.finished(e.renamer().Heading(name, offset, words))
}

// Move plans the moves of files and folders that have not moved yet. Their names are relative to the repository's top.
func (e *Engine) Move(moves []edit.Move) (*rename.Plan, error) {
	return e.finished(e.renamer().Move(moves))
}

func (e *Engine) renamer() *rename.Renamer { return rename.New(e.Workspace, e.input.Backends) }
