package cli

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/report/htmlreport"
	"github.com/refcheck/ref-check/internal/rule"
)

// checkFormats are the formats of a plain check.
var checkFormats = []format{formatText, formatLine, formatJSON, formatSARIF, formatHTML}

// optionsFor returns how much a check must work out to be written in a format.
func optionsFor(output format) check.Options {
	if output == formatHTML {
		return engine.Bound(rule.Hint)
	}
	return check.Options{}
}

func (a *app) writeFindings(scan *scanned, output format) error {
	switch output {
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(scan.Findings))
	case formatSARIF:
		return report.SARIF(a.Out, version(), scan.Findings, scan.Unreadable)
	case formatHTML:
		return a.writePage(scan)
	case formatLine:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Lines(scan.Findings) })
	default:
		return a.print(scan.workspace.Top, func(p *report.Printer) { p.Check(scan.Result) })
	}
}

func (a *app) writePage(scan *scanned) error {
	title := filepath.Base(scan.workspace.Top)
	if names := scan.engine.Names; len(names) == 1 {
		title = path.Join(title, names[0])
	}
	page := htmlreport.Report{Title: title, Version: version(), Scope: report.Scope(scan.Base), Workspace: scan.workspace, Backends: backends, Result: scan.Result}
	return page.Write(a.Out)
}
