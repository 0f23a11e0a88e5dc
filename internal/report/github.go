package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

var githubCommands = [...]string{rule.Hint: "notice", rule.Warning: "warning", rule.Broken: "error"}

// A line break would need an escape too, but none is left by inert.Line.
var (
	githubMessageEscapes  = strings.NewReplacer("%", "%25")
	githubPropertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes findings as the workflow commands that GitHub Actions turns into annotations.
func GitHub(out io.Writer, findings []check.Finding) error {
	// The buffer keeps its first failure for Flush to return.
	buffered := bufio.NewWriter(out)
	for i := range findings {
		found := &findings[i]
		message := githubMessageEscapes.Replace(inert.Line(found.FullMessage()))
		_, _ = fmt.Fprintf(buffered, "::%s %s::%s\n", githubCommands[found.Severity], githubProperties(found), message)
	}
	return buffered.Flush()
}

func githubProperties(found *check.Finding) string {
	file := githubPropertyEscapes.Replace(inert.Line(found.File))
	properties := fmt.Sprintf("file=%s,line=%d,endLine=%d", file, found.Line, found.EndLine)
	// GitHub takes columns only within one line.
	if found.Line == found.EndLine {
		properties += fmt.Sprintf(",col=%d,endColumn=%d", found.Column, found.EndColumn)
	}
	return properties + ",title=ref-check (" + string(found.Rule) + ")"
}
