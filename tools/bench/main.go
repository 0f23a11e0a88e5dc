//go:build unix

// Command bench times commands side by side, and writes large projects to time them on.
//
//	go run ./tools/bench [-runs N] FOLDER COMMAND… [-- FOLDER COMMAND…]…
//	go run ./tools/bench -write SHAPE [-references N] FOLDER
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
)

func main() {
	runs := flag.Int("runs", 15, "how many times to run each command")
	write := flag.String("write", "", "write a project of this shape: tree, file, line or broken")
	references := flag.Int("references", 200_000, "how many references to write")
	flag.Parse()
	if err := run(flag.Args(), *runs, shape(*write), *references); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(args []string, runs int, write shape, references int) error {
	if write != "" && len(args) == 1 {
		return writeProject(args[0], write, references)
	}
	for {
		end := slices.Index(append(args, "--"), "--")
		if end < 2 || runs < 1 {
			return fmt.Errorf("expected a folder and the commands to run in it, not %q", args[:end])
		}
		if err := compare(args[0], args[1:end], runs); err != nil || end == len(args) {
			return err
		}
		args = args[end+1:]
	}
}
