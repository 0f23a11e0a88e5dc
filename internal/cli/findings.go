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
var checkFormats = []format{formatText, formatLine, formatJSON, formatSARIF, formatHTML, formatGitHub, formatGitLab}

// optionsFor returns how much a check must work out to be written in a format.
func optionsFor(output format) check.Options {
	if output == formatHTML {
		return engine.Bound(rule.Hint)
	}
	return check.Options{}
}

// writeFindings writes any format but text, which differs from command to command.
func (a *app) writeFindings(eng *engine.Engine, outcome *engine.Outcome, output format) error {
	outcome.Findings = check.Advised(outcome.Findings)
	switch output {
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(outcome.Findings))
	case formatSARIF:
		return a.writeSARIF(eng, outcome)
	case formatGitHub:
		return report.GitHub(a.Out, outcome.Findings)
	case formatGitLab:
		return report.GitLab(a.Out, outcome.Findings)
	case formatHTML:
		return a.writePage(eng, outcome)
	default:
		return a.print(eng.Workspace.Top, func(p *report.Printer) { p.Lines(outcome.Findings) })
	}
}

// write folds a text report to a screen, unless all was asked for.
func (r checkRun) write(eng *engine.Engine, outcome *engine.Outcome) error {
	if r.output != formatText {
		return r.writeFindings(eng, outcome, r.output)
	}
	outcome.Findings = check.Advised(outcome.Findings)
	text := report.TextReport{Outcome: outcome, OffersFix: !r.repairing && eng.CanRepair(outcome), Introduction: eng.Introduce(outcome)}
	if !r.all {
		text.FailOn = r.failOn
	}
	return r.print(eng.Workspace.Top, func(p *report.Printer) { p.Check(text) })
}

func (a *app) writeSARIF(eng *engine.Engine, outcome *engine.Outcome) error {
	log := report.SARIF{Version: version(), Findings: outcome.Findings, Failures: outcome.Unreadable, ReadSaved: eng.Saved}
	if omission := log.Omission(); omission != "" {
		a.warn(omission)
	}
	return log.Write(a.Out)
}

func (a *app) writePage(eng *engine.Engine, outcome *engine.Outcome) error {
	title := filepath.Base(eng.Workspace.Top)
	if names := eng.Names; len(names) == 1 {
		title = path.Join(title, names[0])
	}
	page := htmlreport.Report{Title: title, Version: version(), Scope: report.Scope(outcome.Base), Workspace: eng.Workspace, Backends: backends, Result: outcome.Result}
	return page.Write(a.Out)
}
