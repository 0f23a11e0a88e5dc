package fix

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/lineage"
	"github.com/refcheck/ref-check/internal/source"
)

// closeGap proposes to delete the blank lines below an orphan, if that would attach it.
func (p *problem) closeGap() []Proposal {
	orphan := p.reference.Binding
	if orphan.Cause != attach.BlankLine {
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
	proposal := Proposal{Action: "Close the blank line", Evidence: "code follows it", Strength: Plausible, Edits: []finding.Edit{{Span: gap}}}
	below := orphan.Intended
	if below != nil && !orphan.Code.Contains(below.Span.Start) {
		below = nil
	}
	if below != nil {
		proposal.Evidence, proposal.Strength = fmt.Sprintf("%s follows it", below), confidentIf(p.isStray(below))
	}
	// What a deleted construct leaves behind looks just the same.
	if former, commit := p.formerConstruct(source.Span{Start: p.reference.Span.Start, End: p.file.LineEnd(next)}); former != nil {
		if below != nil && former.Name == below.Name {
			proposal.Strength = Confident
			proposal.Evidence += ", and had this annotation until a change " + lineage.When(commit)
		} else {
			proposal.Evidence += fmt.Sprintf(", but the annotation was on %s until a change %s", former, lineage.When(commit))
			proposal.Strength = Plausible
		}
	}
	return []Proposal{proposal}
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

// formerConstruct returns what an orphan was last bound to. A version that has the same text around it needs no parse.
func (p *problem) formerConstruct(around source.Span) (*attach.Construct, git.ObjectID) {
	for old, commit := range p.tracer.Versions(p.file.Path) {
		if bytes.Contains(old.Text, p.text(around)) {
			continue
		}
		annotations := p.file.project.Grammar.Scan(old)
		i := slices.IndexFunc(annotations, func(found annotation.Annotation) bool { return found.Raw == p.reference.Raw })
		if i < 0 {
			break
		}
		binder := attach.NewBinder(attach.LanguageOf(p.backends, old), old, annotations[i].Span.Start)
		binding := binder.Bind(annotations[i].Span.Start)
		binder.Close()
		if binding.Attachment == attach.ToConstruct {
			return binding.Construct, commit
		}
	}
	return nil, ""
}
