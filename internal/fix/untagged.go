package fix

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// Respeller returns the edits that make a citation lead to a destination, which is in the named file. It reports false if it cannot.
type Respeller func(to edit.Destination, name string) ([]source.Edit, bool)

// ConfidentEdits returns the confident repair of a citation that is not found and is no annotation, or nil.
// Only history counts here: prose may spell anything on purpose.
func (f *Fixer) ConfidentEdits(in *project.Project, file *edit.File, reference *check.Reference, respell Respeller) []source.Edit {
	p := &problem{
		Fixer: f, draft: &draft{File: file, project: in}, checked: reference, file: file, reference: reference,
		found: &check.Finding{Rule: reference.Problems[0].Rule}, respell: respell,
	}
	if repairs := p.repairs(); len(repairs) > 0 && repairs[0].Confidence == Confident {
		return repairs[0].Edits
	}
	return nil
}

func (p *problem) editsFor(to edit.Destination, name string) ([]source.Edit, bool) {
	if p.respell != nil {
		return p.respell(to, name)
	}
	return p.file.Respell(p.draft.project.Grammar, p.reference.Annotation, to)
}
