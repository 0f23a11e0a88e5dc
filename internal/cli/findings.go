package cli

import (
	"path"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/report/htmlreport"
)

// writeFindings writes any format but text, which differs from command to command.
func (a *app) writeFindings(eng *engine.Engine, outcome *engine.Outcome, output format) error {
	outcome.Findings = check.Advised(outcome.Findings)
	switch output {
	case formatSARIF:
		return a.writeSARIF(eng, outcome)
	case formatHTML:
		return a.writePage(eng, outcome)
	case formatJSON:
		a.printer.JSONArray(outcome.Findings)
	case formatGitHub:
		a.printer.GitHub(outcome.Findings)
	case formatGitLab:
		a.printer.GitLab(outcome.Findings)
	default:
		a.printer.Lines(outcome.Findings)
	}
	return nil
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
