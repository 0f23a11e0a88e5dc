// Command ref-check checks the links from code to design documents.
package main

import (
	"os"

	"github.com/refcheck/ref-check/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
