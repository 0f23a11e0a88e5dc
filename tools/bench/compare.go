//go:build unix

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// method is how commands are run. The answer and the command before may be empty.
type method struct {
	runs           int
	answer, before string
}

type samples struct {
	walls    []time.Duration
	peakKiB  int64
	exitCode int
}

// compare runs the commands in turn, so that a change in the machine's load falls on all alike.
// The first round only fills the operating system's file cache.
func compare(dir string, commands []string, how method) error {
	all := make([]samples, len(commands))
	for range how.runs + 1 {
		for i, command := range commands {
			if err := runIn(dir, strings.Fields(how.before)...); err != nil {
				return err
			}
			if err := all[i].measure(dir, strings.Fields(command), how.answer); err != nil {
				return fmt.Errorf("%s: %w", command, err)
			}
		}
	}
	fmt.Printf("%s\n%11s %7s %9s %5s\n", dir, "median", "ratio", "peak", "exit")
	for i, command := range commands {
		ms, ratio := all[i].median().Seconds()*1000, float64(all[i].median())/float64(all[0].median())
		fmt.Printf("%8.1f ms %7.2f %6d MB %5d  %s\n", ms, ratio, all[i].peakKiB*1024/1e6, all[i].exitCode, command)
	}
	return nil
}

func (s *samples) measure(dir string, words []string, answer string) error {
	if len(words) == 0 {
		return errors.New("an empty command")
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	if answer != "" {
		const mostQuestions = 10_000
		cmd.Stdin = strings.NewReader(strings.Repeat(answer+"\n", mostQuestions))
	}
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	s.walls, s.exitCode = append(s.walls, time.Since(start)), cmd.ProcessState.ExitCode()
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		peak := usage.Maxrss
		if runtime.GOOS == "darwin" { // counts bytes
			peak /= 1024
		}
		s.peakKiB = max(s.peakKiB, peak)
	}
	return nil
}

// runIn runs a command that must succeed, if there is one.
func runIn(dir string, words ...string) error {
	if len(words) == 0 {
		return nil
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", strings.Join(words, " "), err, output)
	}
	return nil
}

func (s *samples) median() time.Duration {
	walls := slices.Sorted(slices.Values(s.walls[1:]))
	return walls[len(walls)/2]
}
