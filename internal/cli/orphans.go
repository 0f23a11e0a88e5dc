package cli

import (
	"cmp"
	"fmt"
	"slices"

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
	output, failOn := formatFlag(command, formatText, formatLine, formatJSON, formatSARIF, formatGitHub, formatGitLab), failOnFlag(command)
	history := command.Flags().Bool("history", false, "read git's history, to find annotations that new code displaced or whose code was deleted")
	repair, asPatch := fixFlags(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		run := orphansRun{checkRun{app: a, input: engine.Input{Paths: paths}, output: *output, failOn: *failOn}, engine.OrphansRequest{History: *history}}
		switch {
		case *asPatch && !*repair:
			return errDiffAlone
		case *asPatch:
			return run.withOrphans(run.patchOrphans)
		case *repair:
			return run.withOrphans(run.repairOrphans)
		}
		return run.withOrphans(run.reportOrphans)
	}
	return command
}

// orphansRun is what the orphans command was asked for.
type orphansRun struct {
	checkRun
	request engine.OrphansRequest
}

func (r orphansRun) withOrphans(use func(*engine.Engine, *engine.Orphans) error) error {
	return r.withEngine(r.input, func(eng *engine.Engine) error {
		orphans, err := eng.Orphans(r.request)
		if err != nil {
			return err
		}
		return use(eng, orphans)
	})
}

func (r orphansRun) reportOrphans(eng *engine.Engine, orphans *engine.Orphans) error {
	err := r.writeOrphans(eng, orphans, r.output)
	r.warnOfHorizon(orphans.Horizon)
	return r.conclude(orphans.Unreadable, cmp.Or(err, gate(orphans.Findings, r.failOn)))
}

func (r orphansRun) patchOrphans(eng *engine.Engine, orphans *engine.Orphans) error {
	r.warnOfHorizon(orphans.Horizon)
	return r.patch(eng, eng.OrphanRepairs(orphans))
}

// repairOrphans asks about each repair, and ends with a fresh report, which gives the exit status.
func (r orphansRun) repairOrphans(eng *engine.Engine, orphans *engine.Orphans) error {
	failures, err := r.review(eng.Workspace.Top, eng.OrphanRepairs(orphans).Fixer, r.output)
	if err != nil {
		return err
	}
	return r.withOrphans(func(eng *engine.Engine, left *engine.Orphans) error {
		left.Unreadable = append(left.Unreadable, failures...)
		return r.reportOrphans(eng, left)
	})
}

func (a *app) warnOfHorizon(horizon *git.Horizon) {
	if horizon != nil {
		a.warn(fmt.Sprintf("this clone is shallow, so only %s could be read, back to %s of %s; for the rest, run: git fetch --unshallow",
			report.Count(horizon.Commits, "commit"), horizon.Oldest.Short(), horizon.Date))
	}
}

func (a *app) writeOrphans(eng *engine.Engine, orphans *engine.Orphans, output format) error {
	switch output {
	case formatText:
		return a.print(eng.Workspace.Top, func(p *report.Printer) { p.Orphans(orphans.List) })
	case formatJSON:
		return report.JSONArray(a.Out, slices.Values(orphans.List))
	default:
		return a.writeFindings(eng, orphans.Outcome, output)
	}
}
