package fix

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/finding"
)

// Question is one finding, and what can be done about it.
type Question struct {
	Finding finding.Finding
	Choices []Choice
}

// Choice is a proposal, and its diff.
type Choice struct {
	Proposal
	Diff []string
}

// ErrQuit is returned by an Asker who wants no more questions.
var ErrQuit = errors.New("quit")

// Asker puts a question to a person, and returns the choice that they accept or nil.
type Asker func(Question) (*Choice, error)

// Review asks about each finding in turn, and counts the changes made. Each is saved
// before the next question, so an interruption loses nothing and leaves nothing half done.
func (f *Fixer) Review(ask Asker) (changes int, err error) {
	for d := range f.drafts {
		var asked []finding.RuleID
		for len(d.pending) > 0 {
			problems := slices.DeleteFunc(f.problemsAt(d, d.pending[0]), func(p *problem) bool { return slices.Contains(asked, p.found.Rule) })
			if len(problems) == 0 {
				d.pending, asked = d.pending[1:], nil
				continue
			}
			asked = append(asked, problems[0].found.Rule)
			choice, err := ask(problems[0].question())
			switch {
			case errors.Is(err, ErrQuit):
				return changes, nil
			case err != nil:
				return changes, err
			case choice == nil:
				continue
			}
			if err := f.apply(d, choice.Edits); err != nil {
				f.Failures = append(f.Failures, err)
				break
			}
			changes++
		}
	}
	return changes, nil
}

func (p *problem) question() Question {
	proposals := p.repairs()
	if len(proposals) == 0 || proposals[0].Strength != Confident {
		proposals = append(proposals, p.lastResorts()...)
	}
	question := Question{Finding: p.found}
	for _, proposal := range proposals {
		question.Choices = append(question.Choices, Choice{proposal, p.file.Preview(proposal.Edits)})
	}
	return question
}

// gone stands for the offset of an annotation that has been removed.
const gone = -1

func (f *Fixer) apply(d *draft, edits []finding.Edit) error {
	edited, err := d.Edited(edits)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", d.Path, err)
	}
	if err := d.Replace(f.workspace.Top, edited); err != nil {
		return err
	}
	for _, edit := range slices.Backward(edits) {
		for i, offset := range d.pending {
			if edit.Span.Contains(offset) {
				d.pending[i] = gone
			} else if offset >= edit.Span.End {
				d.pending[i] += len(edit.Text) - (edit.Span.End - edit.Span.Start)
			}
		}
	}
	return f.adopt(d, edited)
}
