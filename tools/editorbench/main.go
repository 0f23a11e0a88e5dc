//go:build unix

// Command editorbench times the language server on a project, beside a whole check and perhaps beside marksman.
// It changes no file.
//
//	go run ./tools/editorbench [-runs N] [-edits N] [-marksman PROGRAM] REF-CHECK FOLDER
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

type benchmark struct {
	refCheck, marksman, dir string
	runs, edits             int
}

func main() {
	var b benchmark
	flag.IntVar(&b.runs, "runs", 7, "how many times to launch each program")
	flag.IntVar(&b.edits, "edits", 1000, "how many edits to make, in code and again in a heading")
	flag.StringVar(&b.marksman, "marksman", "", "the marksman program to compare with")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "editorbench:", err)
		os.Exit(2)
	}
}

func (b *benchmark) run(args []string) error {
	if len(args) != 2 || b.runs < 1 || b.edits < 1 {
		return errors.New("expected the ref-check program and a folder")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	defer cancel()
	dir, err := filepath.Abs(args[1])
	if err != nil {
		return err
	}
	b.refCheck = args[0]
	b.dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	cited, err := mostCited(ctx, b.dir)
	if err != nil {
		return err
	}
	fmt.Printf("%s, with %d references to #%s\n", cited.heading.path, cited.count, cited.anchor)
	if err := b.launches(ctx, cited); err != nil {
		return err
	}
	return b.typing(ctx, cited)
}

// launches runs the programs in turn, so that a change in the machine's load falls on all alike.
func (b *benchmark) launches(ctx context.Context, cited section) error {
	commands := [][]string{{b.refCheck, "serve", "lsp"}}
	if b.marksman != "" {
		commands = append(commands, []string{b.marksman, "server"})
	}
	var checks durations
	times, peaks := make([]durations, len(commands)), make([]int64, len(commands))
	for range b.runs {
		whole := exec.CommandContext(ctx, b.refCheck, b.dir)
		start := time.Now()
		if err := whole.Run(); whole.ProcessState == nil {
			return err
		}
		checks = append(checks, time.Since(start))
		for i, command := range commands {
			took, peak, err := firstReferences(ctx, command, b.dir, cited.title)
			if err != nil {
				return fmt.Errorf("%s: %w", command[0], err)
			}
			times[i], peaks[i] = append(times[i], took), max(peaks[i], peak)
		}
	}
	fmt.Printf("%-42s %s\n", "whole check", checks)
	for i, command := range commands {
		fmt.Printf("%-42s %s, %d MB\n", "launch to references, "+filepath.Base(command[0]), times[i], peaks[i]/1e6)
	}
	return nil
}

// typing breaks and mends a section's citers, from one's side and then from the heading's.
func (b *benchmark) typing(ctx context.Context, cited section) error {
	s, err := launch(ctx, []string{b.refCheck, "serve", "lsp"}, b.dir)
	if err != nil {
		return err
	}
	defer s.stop()
	if err := errors.Join(s.open(ctx, cited.citer), s.open(ctx, cited.heading)); err != nil {
		return err
	}
	if err := s.awaitReferences(ctx, cited.heading); err != nil {
		return err
	}
	for _, where := range []place{cited.citer, cited.heading} {
		var times durations
		var memory []int64
		for i := range b.edits + b.edits%2 {
			took, err := s.toggle(ctx, where, i%2 == 0, cited.citer.path)
			if err != nil {
				return err
			}
			times = append(times, took)
			if (i+1)%max(b.edits/4, 1) == 0 {
				memory = append(memory, s.resident()/1e6)
			}
		}
		fmt.Printf("%-42s %s; MB after each quarter %v\n", "edit to diagnostics, in a "+filepath.Ext(where.path)+" file", times, memory)
	}
	return nil
}

type durations []time.Duration

func (d durations) String() string {
	sorted := slices.Sorted(slices.Values(d))
	ms := func(percentile int) float64 { return sorted[len(sorted)*percentile/100].Seconds() * 1000 }
	return fmt.Sprintf("median %7.1f ms, 95th percentile %7.1f ms", ms(50), ms(95))
}
