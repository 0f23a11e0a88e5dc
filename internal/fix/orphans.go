package fix

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// closeGap proposes to delete the blank lines below an orphan, if that would attach it.
func (p *problem) closeGap() []Choice {
	orphan := p.reference.Binding
	if orphan.Cause != attach.BlankLine || p.importsC(orphan.Code) {
		return nil
	}
	next := attach.SkipSpace(p.file.Text, orphan.Block.End)
	gap := source.Span{Start: p.file.LineEnd(orphan.Block.End) + 1, End: p.file.LineStart(next)}
	if gap.Start >= gap.End {
		return nil
	}
	// A blank line further down, below some other comment, would still part it from the code.
	if between := p.file.Text[next:max(next, orphan.Code.Start)]; slices.ContainsFunc(slices.Collect(bytes.Lines(between)), isBlankLine) {
		return nil
	}
	choice := Choice{Title: "Close the blank line", Evidence: "code follows it", Confidence: Plausible, Edits: []source.Edit{{Span: gap}}}
	below := orphan.Intended
	if below != nil && !p.checked.Binding.Code.Contains(below.Span.Start) {
		below = nil
	}
	if below != nil {
		choice.Evidence = fmt.Sprintf("%s follows it", below)
		choice.Confidence = confidentIf(p.isStray(below) && p.tracer.IsComplete())
	}
	// What a deleted construct leaves behind looks just the same.
	if loss, known := p.draft.losses()[p.checked.Span.Start]; known {
		if below != nil && loss.Former.Name == below.Name {
			choice.Confidence = Confident
			choice.Evidence += ", and had this annotation until a change " + lineage.When(loss.Commit)
		} else {
			choice.Evidence += fmt.Sprintf(", but the annotation was on %s until a change %s", loss.Former, lineage.When(loss.Commit))
			choice.Confidence = Plausible
		}
	}
	if p.holdsDirective(orphan.Block) {
		choice.Evidence += "; the comment may hold a directive, which would then apply to it"
		choice.Confidence = Plausible
	}
	return []Choice{choice}
}

// importsC is true of the import whose comment cgo compiles as C.
func (p *problem) importsC(code source.Span) bool {
	text := p.file.Text[code.Start:code.End]
	isImport := bytes.HasPrefix(text, []byte("import")) || bytes.HasPrefix(text, []byte(`"C"`))
	return source.KindOf(p.file.Path) == source.Go && isImport && bytes.Contains(text, []byte(`"C"`))
}

func (p *problem) holdsDirective(block source.Span) bool {
	for line := range bytes.Lines(p.file.Text[block.Start:block.End]) {
		if text := comment.Text(line); !bytes.HasPrefix(text, []byte(annotation.Tag)) && isDirective(text) {
			return true
		}
	}
	return false
}

// isStray tells a reference that has come loose from a free-standing note, which has prose of
// its own or, like a file's overview, stands above a constant or a variable.
func (p *problem) isStray(below *attach.Construct) bool {
	opening := comment.Text(p.file.LineAt(p.reference.Binding.Block.Start))
	return bytes.HasPrefix(opening, []byte(annotation.Tag)) && below.Kind != attach.Constant && below.Kind != attach.Variable
}

func isBlankLine(line []byte) bool {
	return bytes.HasSuffix(line, []byte{'\n'}) && len(bytes.TrimSpace(line)) == 0
}

// orphanLosses traces the orphans of a file that have code below them. They are keyed by offset.
func (f *Fixer) orphanLosses(d *draft) map[int]rebinding.Loss {
	var orphans []annotation.Annotation
	for _, reference := range d.checked.References {
		if reference.Binding.Cause == attach.BlankLine {
			orphans = append(orphans, reference.Annotation)
		}
	}
	return rebinding.Losses(f.tracer, d.version, orphans)
}
