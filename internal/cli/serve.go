package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/serve/lsp"
)

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run a server on standard input and output",
		Args:  cobra.NoArgs,
		// Help and status 0 would look like a passing check to a script that means a folder of this name.
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a server, as in ref-check serve lsp; to check a folder named serve, write ./serve")
		},
	}
	command.AddCommand(a.lspCommand())
	return command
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
