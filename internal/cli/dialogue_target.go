package cli

import (
	"strings"

	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
)

const targetHelp = "Or: l [DOCUMENT] lists anchors; t TARGET or #ANCHOR cites what you type."

// answerWithTarget acts on an answer that lists anchors or gives a target, and reports false for any other.
// The choice is nil if the question is to be asked again.
func (d *dialogue) answerWithTarget(question fix.Question, answer string) (choice *fix.Choice, understood bool) {
	verb, typed, _ := strings.Cut(answer, " ")
	if strings.HasPrefix(answer, "#") {
		verb, typed = "t", answer
	}
	switch strings.ToLower(verb) {
	case "l", "list":
		d.listAnchors(question, typed)
		return nil, true
	case "t", "type":
		return d.cite(question, typed), true
	}
	return nil, false
}

func (d *dialogue) listAnchors(question fix.Question, document string) {
	anchors, err := question.Anchors(document)
	if err != nil {
		d.say("Nothing to list: " + err.Error())
	}
	for _, anchor := range anchors {
		d.printer.Line(report.Text(strings.Repeat("  ", max(1, anchor.Level))+"#"+anchor.Name+"  "), report.Dim.In(anchor.Title))
	}
}

func (d *dialogue) cite(question fix.Question, typed string) *fix.Choice {
	if strings.Trim(typed, "# ") == "" {
		d.say("Give the target on the same line, as in: t LLP 42#rotation")
		return nil
	}
	choice, err := question.Cite(typed)
	if err != nil {
		d.say("Not written: " + err.Error())
		return nil
	}
	d.showChoice("  ", choice)
	return &choice
}
