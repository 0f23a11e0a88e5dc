package fix

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/source"
)

// MendTypo returns the edits of a file's saved bytes that mend one of its findings, or nil unless that is a typo.
// It reads no history, and so suits a host that wants a fix with every diagnostic. The result must hold its references.
func (f *Fixer) MendTypo(file *edit.File, found *check.Finding) []source.Edit {
	if found.Typo == nil || !isRepairable(found) || file.IsGenerated() {
		return nil
	}
	in, err := f.workspace.ProjectOf(file.Path)
	if err != nil {
		return nil
	}
	d := &draft{File: file, project: in, checked: f.result}
	p := &problem{Fixer: f, draft: d, file: file, reference: check.ReferenceAt(d.checked.References, found.Span.Start), found: found}
	choices := p.retarget(found.Typo.Target, found.Typo.Anchor, Confident, "")
	if len(choices) == 0 {
		return nil
	}
	edits, _ := file.SavedEdits(choices[0].Edits) // an edit that the encoding cannot hold is not offered
	return edits
}
