package fix

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/report"
)

// Dialogue returns an asker that shows each question on a printer and reads a line for an answer. The end of input means no.
func Dialogue(printer *report.Printer, input io.Reader) Asker {
	answers := bufio.NewReader(input)
	return func(question Question) (*Choice, error) {
		show(printer, question)
		defer printer.Line()
		for {
			printer.Line(report.Bold.In(prompt(question)))
			if err := printer.Flush(); err != nil {
				return nil, err
			}
			line, err := answers.ReadString('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, fmt.Errorf("cannot read an answer: %w", err)
			}
			answer := strings.ToLower(strings.TrimSpace(line))
			number, _ := strconv.Atoi(answer)
			switch {
			case 1 <= number && number <= len(question.Choices):
				return &question.Choices[number-1], nil
			case line == "", answer == "q", answer == "quit":
				return nil, ErrQuit
			case answer == "", answer == "n", answer == "no":
				return nil, nil
			case answer != "y" && answer != "yes":
				printer.Line(report.Text("That is not one of the answers."))
			case question.Choices[0].Strength != LastResort:
				return &question.Choices[0], nil
			default: // a run of yeses must not delete anything
				printer.Line(report.Text("There is no repair to accept, so it is left as it is."))
				return nil, nil
			}
		}
	}
}

func show(printer *report.Printer, question Question) {
	found := question.Finding
	printer.Line(report.Cyan.In(printer.Place(found.Place)), report.Text(": "), report.StyleOf(found.Severity).In(found.Severity.String()), report.Text(": "+found.FullMessage()))
	for i, choice := range question.Choices {
		evidence := ""
		if choice.Evidence != "" {
			evidence = ": " + choice.Evidence
		}
		printer.Line(report.Bold.In(fmt.Sprintf("  %d. %s", i+1, choice.Action)), report.Text(evidence))
		for _, line := range choice.Diff {
			printer.Line(DiffStyle(line).In(strings.TrimRight("     "+line, " ")))
		}
	}
}

// DiffStyle returns the style of a line of a diff.
func DiffStyle(line string) report.Style {
	switch {
	case strings.HasPrefix(line, "+"):
		return report.Green
	case strings.HasPrefix(line, "-"):
		return report.Red
	}
	return report.Dim
}

func prompt(question Question) string {
	numbers := "1"
	if len(question.Choices) > 1 {
		numbers += "-" + strconv.Itoa(len(question.Choices))
	}
	switch {
	case question.Choices[0].Strength == LastResort:
		return "No repair was found. Choose " + numbers + ", n to leave it, or q to quit:"
	case len(question.Choices) == 1:
		return "Apply it? Answer y, n, or q to quit:"
	}
	return "Apply the first? Answer y, n, " + numbers + ", or q to quit:"
}
