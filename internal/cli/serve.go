package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/serve/lsp"
	"github.com/refcheck/ref-check/internal/serve/mcp"
	"github.com/refcheck/ref-check/internal/source"
)

func (a *app) serveCommand() *cobra.Command {
	const reminder = "name a server, as in ref-check serve lsp; to check a folder named serve, write ./serve"
	return groupCommand("serve", "Run a server on standard input and output", reminder, a.lspCommand(), a.mcpCommand())
}

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for an editor",
		Args:  cobra.NoArgs,
	}
	command.Flags().Bool("stdio", true, "accepted because some editors add it; there is no other transport")
	command.RunE = func(*cobra.Command, []string) error {
		err := lsp.Serve(a.ctx, a.In, a.Out, lsp.Options{Backends: backends, Version: version()})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return exitStatus(1) // as the protocol asks
		}
		return err
	}
	return command
}

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp [FOLDER]",
		Short: "Run the MCP server, for a coding agent",
		Long:  "Serve read-only tools for the repository that holds FOLDER, by default this one.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, operands []string) error {
			dir := a.workDir
			if len(operands) > 0 {
				dir = source.PathFrom(a.workDir, operands[0])
			}
			dir, err := filepath.EvalSymlinks(dir)
			if err != nil {
				return err
			}
			return mcp.Serve(a.ctx, a.In, a.Out, mcp.Options{Dir: dir, Backends: backends, Version: version()})
		},
	}
}
