// Command custom-gcl is golangci-lint with the refcheck plugin linked in. It is what "golangci-lint custom"
// builds, without cloning golangci-lint, and a module of its own so that ref-check does not depend on that.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/refcheck/ref-check/plugin"
)

func main() {
	// With this version the cache is keyed by the binary itself, so a rebuild never meets old results.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "custom-gcl:", err)
		os.Exit(exitcodes.Failure)
	}
}
