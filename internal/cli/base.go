package cli

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/baseline"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/snapshot"
)

// scanSince is scan, narrowed to what the working tree introduces against its merge base with a revision.
func (a *app) scanSince(revision string, paths []string, options check.Options, use func(*scanned) error) error {
	options.KeepReferences = true
	return a.scan(paths, options, func(scan *scanned) error {
		if err := needGit(scan.workspace, "--base"); err != nil {
			return err
		}
		commit, err := scan.workspace.Git.ForkPoint(revision)
		if err != nil {
			return err
		}
		base, err := snapshot.Open(scan.workspace.Repository, commit)
		if err != nil {
			return err
		}
		outcome := baseline.Narrow(scan.Result, scan.workspace, base, backends)
		if err := base.Err(); err != nil {
			return err
		}
		if outcome.BadConfig != nil {
			a.warn(fmt.Sprintf("every finding is reported, since the base, %s, cannot be checked: %v", commit.Short(), outcome.BadConfig))
		}
		scan.scope = fmt.Sprintf("Only what is new against %s (merge base %s); %s left out.", revision, commit.Short(), report.Count(outcome.Old, "older finding"))
		return use(scan)
	})
}

func needGit(workspace *project.Workspace, feature string) error {
	if workspace.Git == nil {
		return fmt.Errorf("%s needs git, and %s is not in a git repository", feature, workspace.Top)
	}
	return nil
}
