//go:build unix

// Command bench times commands side by side, and writes large projects to time them on.
//
//	go run ./tools/bench [-runs N] [-answer LINE] [-before COMMAND] FOLDER COMMAND… [-- FOLDER COMMAND…]…
//	go run ./tools/bench -write SHAPE [-references N | -count N] FOLDER
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
)

func main() {
	runs := flag.Int("runs", 15, "how many times to run each command")
	write := flag.String("write", "", "write a project of this shape: tree, file, line, broken, branches, repairs, skills, renumbered or packages")
	references := flag.Int("references", 200_000, "how many references to write")
	count := flag.Int("count", 100, "how many branches, repairs, skills, renumbered documents or packages to write")
	answer := flag.String("answer", "", "answer every question of a command with this line")
	before := flag.String("before", "", "run this command, untimed, before each that is timed")
	flag.Parse()
	var err error
	switch writeGrowth := growthShapes[shape(*write)]; {
	case *write == "" || flag.NArg() != 1:
		err = run(flag.Args(), method{*runs, *answer, *before})
	case writeGrowth != nil:
		err = writeGrowth(flag.Arg(0), *count)
	default:
		err = writeProject(flag.Arg(0), shape(*write), *references)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(args []string, how method) error {
	for {
		end := slices.Index(append(args, "--"), "--")
		if end < 2 || how.runs < 1 {
			return fmt.Errorf("expected a folder and the commands to run in it, not %q", args[:end])
		}
		if err := compare(args[0], args[1:end], how); err != nil || end == len(args) {
			return err
		}
		args = args[end+1:]
	}
}
