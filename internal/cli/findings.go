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
		log := report.SARIF{Version: version(), Findings: outcome.Findings, Failures: outcome.Unreadable, ReadSaved: eng.Saved}
		if omission := log.Omission(); omission != "" {
			a.warn(omission)
		}
		return log.Write(a.Out)
	case formatHTML:
		title := filepath.Base(eng.Workspace.Top)
		if len(eng.Names) == 1 {
			title = path.Join(title, eng.Names[0])
		}
		page := htmlreport.Report{Title: title, Version: version(), Scope: report.Scope(outcome.Base), Workspace: eng.Workspace, Backends: backends, Result: outcome.Result}
		return page.Write(a.Out)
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
