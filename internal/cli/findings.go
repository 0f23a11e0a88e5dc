package cli

import (
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/report"
)

// checkFormats are the formats of a plain check.
var checkFormats = []format{formatText, formatLine, formatJSON, formatSARIF}

// optionsFor returns how much a check must work out to be written in a format.
func optionsFor(format) check.Options { return check.Options{} }

func (a *app) writeFindings(scan *scanned, output format) error {
	switch output {
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(scan.Findings))
	case formatSARIF:
		return report.SARIF(a.Out, version(), scan.Findings, scan.Unreadable)
	case formatLine:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Lines(scan.Findings) })
	default:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Check(scan.Result) })
	}
}
