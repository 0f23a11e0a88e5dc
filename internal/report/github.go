package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

var githubCommands = [...]string{rule.Hint: "notice", rule.Warning: "warning", rule.Broken: "error"}

// A line break would need an escape too, but a Printer leaves none.
var (
	githubMessageEscapes  = strings.NewReplacer("%", "%25")
	githubPropertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes findings as the workflow commands that GitHub Actions turns into annotations.
func (p *Printer) GitHub(findings []*check.Finding) {
	for _, found := range findings {
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", githubPropertyEscapes.Replace(found.File), found.Line, found.EndLine)
		// GitHub takes columns only within one line.
		if found.Line == found.EndLine {
			place += fmt.Sprintf(",col=%d,endColumn=%d", found.Column, found.EndColumn)
		}
		message := githubMessageEscapes.Replace(found.FullMessage())
		p.Line(Text(fmt.Sprintf("::%s %s,title=ref-check (%s)::%s", githubCommands[found.Severity], place, found.Rule, message)))
	}
}
