package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/skills"
)

func (a *app) skillsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify-skill-refs [ROOT…]",
		Short: "Lint the § references and phase names in skill trees",
		Long: `A root is a folder with SKILL.md and references/*.md. With none named, the roots are those listed under
skills: in .ref-check.yml, or else all that are in skills/ and .claude/skills/.

Exit status: 0 if there is no violation, 1 if there is one, 2 if the lint could not be completed.`,
		Example: `  ref-check verify-skill-refs                      lint every skill tree
  ref-check verify-skill-refs --base-commit main   also report bare step numbers on changed lines
  ref-check verify-skill-refs --format=json        write the JSON verdict alone`,
	}
	request, judge := skills.Request{WorkDir: a.workDir}, skills.Judge{Dir: a.workDir}
	output, flags := formatFlag(command, formatText, formatJSON), command.Flags()
	flags.StringVar(&request.TargetDir, "target-dir", "", "lint only the tree in `DIR`, in place of the root of the same name")
	flags.StringVar(&request.BaseCommit, "base-commit", "", "report bare step numbers on the lines changed since `REV`")
	flags.StringVar(&judge.Command, "judge", "", "let the shell `COMMAND` decide mirrors, enumerations and bare numbers")
	flags.DurationVar(&judge.Timeout, "judge-timeout", 2*time.Minute, "how long to wait for the judge")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return a.writeOutcome(report.SkillOutcome{Err: err}, *output) })
	command.RunE = func(_ *cobra.Command, roots []string) error {
		// An unset shell variable must not turn a check off in silence.
		for _, name := range []string{"target-dir", "base-commit", "judge"} {
			if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
				return a.writeOutcome(report.SkillOutcome{Err: errors.New("--" + name + " is empty")}, *output)
			}
		}
		request.Roots = roots
		if judge.Command != "" {
			request.Judge = &judge
		}
		verdict, err := engine.VerifySkills(a.ctx, request)
		return a.writeOutcome(report.SkillOutcome{Verdict: verdict, Err: err}, *output)
	}
	return command
}

// writeOutcome writes a verdict, even for an error, and returns the exit status.
func (a *app) writeOutcome(outcome report.SkillOutcome, output format) error {
	if output == formatJSON {
		a.printer.SkillsJSON(outcome)
	} else {
		a.printer.Skills(outcome)
	}
	if outcome.Err == nil && len(outcome.Verdict.Violations) > 0 {
		return exitFindings
	}
	return outcome.Err
}
