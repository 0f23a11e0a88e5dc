package fix

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/linediff"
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
	if former, known := p.draft.formerBindings()[p.checked.Span.Start]; known {
		if below != nil && former.construct.Name == below.Name {
			choice.Confidence = Confident
			choice.Evidence += ", and had this annotation until a change " + lineage.When(former.commit)
		} else {
			choice.Evidence += fmt.Sprintf(", but the annotation was on %s until a change %s", former.construct, lineage.When(former.commit))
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

// formerBinding is the construct that an orphan was last on, and the commit that parted them.
type formerBinding struct {
	construct *attach.Construct
	commit    git.ObjectID
}

// formerBindings traces all the orphans of a file back through its versions. They are keyed by offset.
func (f *Fixer) formerBindings(file *source.File, references []check.Reference) map[int]formerBinding {
	bindings := map[int]formerBinding{}
	orphans := slices.DeleteFunc(slices.Clone(references), func(r check.Reference) bool { return r.Binding.Cause != attach.BlankLine })
	for old, commit := range f.tracer.Versions(file.Path) {
		diff := linediff.Compare(old.Text, file.Text)
		var binder *attach.Binder
		orphans = slices.DeleteFunc(orphans, func(orphan check.Reference) (settled bool) {
			line, existed := diff.OldLines(orphan.Place.Line).Kept()
			if !existed {
				return true
			}
			// Above the same text it was an orphan then too, which needs no parse.
			start, _ := old.OffsetOfLine(line)
			lineStart := file.LineStart(orphan.Span.Start)
			if bytes.HasPrefix(old.Text[start:], file.Text[lineStart:file.LineEnd(max(orphan.Binding.Code.Start, orphan.Span.End))]) {
				return false
			}
			if binder == nil {
				binder = attach.NewBinder(attach.LanguageOf(f.backends, old), old)
			}
			was := binder.Bind(start + orphan.Span.Start - lineStart)
			if was.Attachment == attach.ToConstruct {
				bindings[orphan.Span.Start] = formerBinding{was.Construct, commit}
			}
			return was.Attachment == attach.ToConstruct
		})
		if binder != nil {
			binder.Close()
		}
		if len(orphans) == 0 {
			break
		}
	}
	return bindings
}
