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
	write := writerFlag(command, a.printer.Skills, formatJSON, a.printer.SkillsJSON)
	flags := command.Flags()
	flags.StringVar(&request.TargetDir, "target-dir", "", "lint only the tree in `DIR`, in place of the root of the same name")
	flags.StringVar(&request.BaseCommit, "base-commit", "", "report bare step numbers on the lines changed since `REV`")
	flags.StringVar(&judge.Command, "judge", "", "let the shell `COMMAND` decide mirrors, enumerations and bare numbers")
	flags.DurationVar(&judge.Timeout, "judge-timeout", 2*time.Minute, "how long to wait for the judge")
	// Even an error is written as a verdict.
	fail := func(_ *cobra.Command, err error) error {
		write(report.SkillOutcome{Err: err})
		return err
	}
	command.SetFlagErrorFunc(fail)
	command.RunE = func(_ *cobra.Command, roots []string) error {
		// An unset shell variable must not turn a check off in silence.
		for _, name := range []string{"target-dir", "base-commit", "judge"} {
			if value := given(command, name); value != nil && *value == "" {
				return fail(command, errors.New("--"+name+" is empty"))
			}
		}
		request.Roots = roots
		if judge.Command != "" {
			request.Judge = &judge
		}
		verdict, err := engine.VerifySkills(a.ctx, request)
		if err != nil {
			return fail(command, err)
		}
		write(report.SkillOutcome{Verdict: verdict})
		if len(verdict.Violations) > 0 {
			return exitFindings
		}
		return nil
	}
	return command
}
