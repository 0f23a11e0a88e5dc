package fix

import (
	"bytes"
	"path"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

func (p *problem) citation(target annotation.Target, anchor string) resolve.Citation {
	return resolve.Citation{Project: p.draft.project, Dir: path.Dir(p.file.Path), Target: target, Anchor: anchor}
}

func (p *problem) resolve(target annotation.Target, anchor string) resolve.Resolution {
	return p.resolver.Resolve(p.citation(target, anchor))
}

// retarget proposes to cite something else, changing as little of the annotation as it can.
// It proposes nothing if that cannot be written as a reference.
func (p *problem) retarget(target annotation.Target, anchor string, confidence Confidence, evidence string) []Choice {
	reference := p.reference
	there := p.resolve(target, anchor)
	to := edit.Destination{Target: target, Anchor: anchor, Title: there.Page.TitleOf(anchor), Document: there.Document}
	edits, ok := p.editsFor(to, there.Path)
	if !ok {
		return nil
	}
	if at := bytes.LastIndex(p.file.Text[reference.Span.Start:reference.Span.End], []byte(brokenMark)); at >= 0 {
		at += reference.Span.Start
		edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + len(brokenMark)}})
	}
	return []Choice{{Title: "Cite " + p.draft.project.Spell(target, anchor), Evidence: evidence, Confidence: confidence, Edits: edits}}
}
