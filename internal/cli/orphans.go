package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/report"
)

func (a *app) orphansCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "orphans [PATH…]",
		Short: "Show the annotations that are attached to no code, and what each was meant for",
		Example: `  ref-check orphans src
  ref-check orphans --fail-on=warning   exit 1 if there are any
  ref-check orphans --history           also those that sit on the wrong code, and the commit that did it
  ref-check orphans --history --fix     review repairs one at a time`,
	}
	o := &orphansRun{reporter: a.newReporter(command, formatText, formatLine, formatJSON, formatSARIF, formatGitHub, formatGitLab)}
	command.Flags().BoolVar(&o.request.History, "history", false, "read git's history, to find annotations that new code displaced or whose code was deleted")
	command.RunE = func(_ *cobra.Command, paths []string) error { return o.run(paths, o.repairs, o.report) }
	return command
}

// orphansRun is what the orphans command was asked for.
type orphansRun struct {
	*reporter
	request engine.OrphansRequest
}

func (o *orphansRun) repairs(eng *engine.Engine) (*engine.Repairs, error) {
	orphans, err := eng.Orphans(o.request)
	if err != nil {
		return nil, err
	}
	if o.diff { // otherwise the report that follows says it
		o.warnOfHorizon(orphans.Horizon)
	}
	return eng.OrphanRepairs(orphans), nil
}

func (o *orphansRun) report(eng *engine.Engine) error {
	orphans, err := eng.Orphans(o.request)
	if err != nil {
		return err
	}
	orphans.Unreadable = append(orphans.Unreadable, o.failures...)
	switch *o.output {
	case formatText:
		o.printer.Orphans(orphans.List)
	case formatJSON:
		o.printer.JSONArray(orphans.List)
	default:
		err = o.writeFindings(eng, orphans.Outcome, *o.output)
	}
	o.warnOfHorizon(orphans.Horizon)
	return o.gate(orphans.Result, err)
}

func (a *app) warnOfHorizon(horizon *git.Horizon) {
	if horizon != nil {
		a.warn(fmt.Sprintf("this clone is shallow, so only %s could be read, back to %s of %s; for the rest, run: git fetch --unshallow",
			report.Count(horizon.Commits, "commit"), horizon.Oldest.Short(), horizon.Date))
	}
}
