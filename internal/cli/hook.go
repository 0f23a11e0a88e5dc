package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/serve/hook"
)

const hookName = "hook"

func (a *app) hookCommand() *cobra.Command {
	const reminder = "name an agent, as in ref-check hook claude-code; to check a folder named hook, write ./hook"
	return groupCommand(hookName, "Answer an event of a coding agent", reminder, &cobra.Command{
		Use:   "claude-code",
		Short: "Tell Claude Code what its edits have broken",
		Long: `Read a PostToolUse or Stop event on standard input, and answer with what is broken that the latest commit does not have.

The exit status is never 2, which would block the agent.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			debug.SetTraceback("crash") // Go would otherwise end a crash with status 2
			if err := hook.ClaudeCode(a.ctx, a.In, a.Out, hook.Options{Dir: a.workDir, Backends: backends}); err != nil {
				a.warn(err.Error())
			}
			return nil
		},
	})
}

// errorStatus is the exit status of a command line that fails. An agent takes 2 from a hook as an order to block.
func errorStatus(args []string) int {
	if len(args) > 1 && args[0] == hookName {
		return 1
	}
	return int(exitError)
}
