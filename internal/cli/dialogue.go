package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/report"
)

// dialogue shows each question on a printer, and reads a line for an answer. The end of input means no.
type dialogue struct {
	printer *report.Printer
	answers *bufio.Reader
	// file is the text that the latest question is about.
	file *edit.File
	// changes counts the choices that were saved, and failures holds the files that could not be.
	changes  int
	failures []error
}

var errQuit = errors.New("quit")

// review asks about each finding of a file. A choice is saved before the next question, so an interruption loses nothing.
func (d *dialogue) review(review *fix.Review) error {
	for question := range review.Questions {
		d.file = review.File
		d.show(question)
		choice, err := d.ask(question)
		d.printer.Line()
		if err != nil {
			return err
		}
		if choice == nil {
			continue
		}
		edited, err := review.File.Save(d.printer.Top, choice.Edits)
		if errors.Is(err, edit.ErrInterrupted) {
			return edit.ErrInterrupted
		}
		if err != nil {
			d.failures = append(d.failures, err)
			break
		}
		review.Accept(*choice, edited)
		d.changes++
	}
	return nil
}

// ask returns the choice that is accepted, or nil.
func (d *dialogue) ask(question fix.Question) (*fix.Choice, error) {
	if len(question.Choices) == 0 {
		d.say("No repair was found, and it is not certain where the annotation ends. Edit it by hand.")
	}
	if question.TakesTarget() {
		d.printer.Line(report.Dim.In(targetHelp))
	} else if len(question.Choices) == 0 {
		return nil, nil
	}
	// A program that gives one answer for ever, as yes does, must come to an end.
	const mostTries = 20
	for range mostTries {
		d.printer.Line(report.Bold.In(prompt(question)))
		if err := d.printer.Flush(); err != nil {
			return nil, err
		}
		line, err := d.answers.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("cannot read an answer: %w", err)
		}
		if question.TakesTarget() {
			choice, understood := d.answerWithTarget(question, strings.TrimSpace(line))
			if choice != nil {
				return choice, nil
			}
			if understood {
				continue
			}
		}
		answer := strings.ToLower(strings.TrimSpace(line))
		number, _ := strconv.Atoi(answer)
		switch {
		case 1 <= number && number <= len(question.Choices):
			return &question.Choices[number-1], nil
		case line == "", answer == "q", answer == "quit":
			return nil, errQuit
		case answer == "", answer == "n", answer == "no":
			return nil, nil
		case answer != "y" && answer != "yes":
			d.say("That is not one of the answers.")
		case len(question.Choices) > 0 && question.Choices[0].Confidence != fix.LastResort:
			return &question.Choices[0], nil
		default: // a run of yeses must not delete anything
			d.say("There is no repair to accept, so it is left as it is.")
			return nil, nil
		}
	}
	d.say("No answer was accepted, so it is left as it is.")
	return nil, nil
}

func (d *dialogue) say(sentence string) { d.printer.Line(report.Text(sentence)) }

func (d *dialogue) show(question fix.Question) {
	printer, found := d.printer, question.Finding
	printer.Line(report.Cyan.In(printer.Place(found.Place)), report.Text(": "), report.StyleOf(found.Severity).In(found.Severity.String()), report.Text(": "+found.FullMessage()))
	for i, choice := range question.Choices {
		d.showChoice(fmt.Sprintf("  %d. ", i+1), choice)
	}
}

func (d *dialogue) showChoice(label string, choice fix.Choice) {
	evidence := ""
	if choice.Evidence != "" {
		evidence = ": " + choice.Evidence
	}
	d.printer.Line(report.Bold.In(label+choice.Title), report.Text(evidence))
	for _, line := range d.file.Preview(choice.Edits) {
		d.printer.Line(report.DiffStyle(line).In(strings.TrimRight("     "+line, " ")))
	}
}

func prompt(question fix.Question) string {
	numbers := "1"
	if len(question.Choices) > 1 {
		numbers += "-" + strconv.Itoa(len(question.Choices))
	}
	switch {
	case len(question.Choices) == 0:
		return "Give a target, n to leave it, or q to quit:"
	case question.Choices[0].Confidence == fix.LastResort:
		return "No repair was found. Choose " + numbers + ", n to leave it, or q to quit:"
	case len(question.Choices) == 1:
		return "Apply it? Answer y, n, or q to quit:"
	}
	return "Apply the first? Answer y, n, " + numbers + ", or q to quit:"
}
