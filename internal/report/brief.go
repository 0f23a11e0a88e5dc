package report

import (
	"strings"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// Brief is a finding in few words, for a model.
type Brief struct {
	File     string  `json:"file"`
	Line     int     `json:"line"`
	Severity string  `json:"severity"`
	Rule     rule.ID `json:"rule"`
	On       string  `json:"on,omitempty"`
	Message  string  `json:"message"`
	// Suggestion is the target that was probably meant.
	Suggestion string        `json:"suggestion,omitempty"`
	Repairs    []BriefRepair `json:"repairs,omitempty"`
}

// BriefRepair is one of the choices of --fix.
type BriefRepair struct {
	Do        string `json:"do"`
	Evidence  string `json:"evidence,omitempty"`
	Confident bool   `json:"confident"`
}

// NewBrief keeps the best few repairs.
func NewBrief(remedy engine.Remedy) Brief {
	const kept = 3
	brief := Brief{
		File: remedy.File, Line: remedy.Line, Severity: remedy.Severity.String(), Rule: remedy.Rule,
		On: Clip(Where(remedy.Attachment, remedy.Construct)), Message: Clip(remedy.FullMessage()), Suggestion: Clip(remedy.Suggestion),
	}
	if remedy.Advice != "" {
		brief.Message += ": " + Clip(remedy.Advice)
	}
	for _, choice := range remedy.Choices[:min(len(remedy.Choices), kept)] {
		brief.Repairs = append(brief.Repairs, BriefRepair{Clip(choice.Title), Clip(choice.Evidence), choice.Confidence == fix.Confident})
	}
	return brief
}

// RuleHelp says how to repair a finding of each rule that some briefs name.
func RuleHelp(briefs []Brief) map[rule.ID]string {
	help := map[rule.ID]string{}
	for _, brief := range briefs {
		described, _ := brief.Rule.Lookup()
		help[brief.Rule] = described.Help
	}
	return help
}

// Clip makes users' text one inert line that is never long.
func Clip(text string) string {
	const limit = 400
	text = inert.Line(text)
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
