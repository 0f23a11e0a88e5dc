package engine

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Remedy is a finding, and what --fix would offer for it, the best first.
type Remedy struct {
	*check.Finding
	Choices []fix.Choice
}

// Remedies answers for some findings of a result, which must hold its references. It leaves out the choices that give a reference up.
func (e *Engine) Remedies(result *check.Result, findings []*check.Finding) []Remedy {
	type fault struct {
		rule  rule.ID
		place source.Place
	}
	chosen := *result
	chosen.Findings = findings
	choices := map[fault][]fix.Choice{}
	for review := range fix.New(e.Workspace, &chosen, e.input.Backends).Reviews {
		for question := range review.Questions {
			repairs := slices.DeleteFunc(question.Choices, func(choice fix.Choice) bool { return choice.Confidence == fix.LastResort })
			choices[fault{question.Finding.Rule, question.Finding.Place}] = repairs
		}
	}
	remedies := make([]Remedy, len(findings))
	for i, found := range findings {
		remedies[i] = Remedy{found, choices[fault{found.Rule, found.Place}]}
	}
	return remedies
}
