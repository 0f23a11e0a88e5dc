// Command ref-vet checks the references in Go packages, alone or as the -vettool of go vet. It needs no C compiler.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/gohost/vet"
)

const usage = `ref-vet checks the references from Go packages to design documents.

Usage:
  ref-vet [FLAG…] [PACKAGE…]
  go vet -vettool="$(command -v ref-vet)" [FLAG…] [PACKAGE…]

Flags:
  -min-severity=broken|warning|hint  what to report; by default, broken references and orphans
  -fix                               correct each anchor or path that has exactly one near miss
  -diff                              with -fix, show the changes and make none
  -json                              write diagnostics as JSON
  -tags, and the other build flags of go vet
`

func main() {
	switch args := os.Args[1:]; {
	case vet.Invoked(args):
		os.Exit(vet.Main(args, os.Stdout, os.Stderr))
	case len(args) == 1 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]):
		fmt.Print(usage)
	default:
		err := goVet(args)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			os.Exit(exit.ExitCode())
		} else if err != nil {
			fmt.Fprintln(os.Stderr, "ref-vet:", err)
			os.Exit(2)
		}
	}
}

// goVet leaves finding the packages to the go command, so that both ways of running give one answer.
func goVet(args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.Command("go", slices.Insert(slices.Concat([]string{"vet"}, args), 1+changeOfFolder(args), "-vettool="+self)...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

// changeOfFolder counts the arguments of -C, which the go command takes only as the first flag.
func changeOfFolder(args []string) int {
	if len(args) == 0 {
		return 0
	}
	switch name, _, joined := strings.Cut(args[0], "="); {
	case name != "-C" && name != "--C":
		return 0
	case joined:
		return 1
	}
	return min(2, len(args))
}
