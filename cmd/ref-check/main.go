// Command ref-check checks the links from code to design documents. It also answers go vet.
package main

import (
	"os"

	"github.com/refcheck/ref-check/internal/cli"
	"github.com/refcheck/ref-check/internal/gohost/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		os.Exit(vet.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	spareProcessor()
	paceCollector()
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
