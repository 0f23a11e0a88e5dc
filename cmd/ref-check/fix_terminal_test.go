//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/testkit"
)

// fixSession is ref-check --fix on a terminal, in a git repository whose one file has three mistyped anchors.
type fixSession struct {
	*testing.T
	dir      string
	process  *exec.Cmd
	terminal *os.File
	screen   *bufio.Reader
}

const typos = 3

// withRepairs is the file after its first few repairs.
func withRepairs(count int) string {
	var text strings.Builder
	for i := range typos {
		anchor := "rotaton"
		if i < count {
			anchor = "rotation"
		}
		fmt.Fprintf(&text, "# %s LLP 0001#%s: \x1b[2J\r\nkey%d: value\r\n", annotation.Tag, anchor, i)
	}
	return text.String()
}

func startFix(t *testing.T, args ...string) *fixSession {
	t.Helper()
	s := &fixSession{T: t, dir: testkit.Repository(t, testkit.Files{"llp/0001-tokens.md": "# Tokens\n\n## Rotation\n", "a.yml": withRepairs(0)})}
	s.must(os.Symlink("a.yml", filepath.Join(s.dir, "link.yml")))
	// The test harness has put this binary on the path under that name.
	s.process = exec.Command("ref-check", append([]string{"--fix"}, args...)...)
	s.process.Dir, s.process.Env = s.dir, append(os.Environ(), "TERM=xterm", "NO_COLOR=")
	var err error
	s.terminal, err = pty.Start(s.process)
	s.must(err)
	s.screen = bufio.NewReader(s.terminal)
	watchdog := time.AfterFunc(time.Minute, func() { _ = s.process.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = s.terminal.Close()
	})
	return s
}

func (s *fixSession) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// await returns what is shown up to the line that holds text.
func (s *fixSession) await(text string) (shown string) {
	s.Helper()
	for !strings.Contains(shown, text) {
		line, err := s.screen.ReadString('\n')
		if shown += line; err != nil {
			s.Fatalf("waiting for %q: %v after %q", text, err, shown)
		}
	}
	return shown
}

func (s *fixSession) press(keys string) {
	_, err := s.terminal.WriteString(keys)
	s.must(err)
}

func (s *fixSession) answer(keys string) {
	s.Helper()
	if shown := s.await("q to quit"); !strings.Contains(shown, "\x1b[32m     +#") || strings.Contains(shown, "\x1b[2J") {
		s.Errorf("want a coloured diff with the file's own escapes spelled out, got %q", shown)
	}
	s.press(keys)
}

// end checks the exit status, the file, and that nothing else was left or replaced.
func (s *fixSession) end(status int, text string) {
	s.Helper()
	_, _ = s.screen.WriteTo(&strings.Builder{}) // a terminal ends in an error
	_ = s.process.Wait()
	got, err := os.ReadFile(filepath.Join(s.dir, "a.yml"))
	s.must(err)
	_, err = os.Readlink(filepath.Join(s.dir, "link.yml"))
	s.must(err)
	if entries, _ := os.ReadDir(s.dir); s.process.ProcessState.ExitCode() != status || string(got) != text || len(entries) != 4 {
		s.Errorf("%v, with %v and %q; want status %d and %q", s.process.ProcessState, entries, got, status, text)
	}
}

func TestFixOnATerminal(t *testing.T) {
	s := startFix(t, "link.yml")
	for range typos {
		s.answer("y\n")
	}
	s.end(0, withRepairs(typos))
}

func TestFixInterruptedAtEachPrompt(t *testing.T) {
	const controlC, controlD, killedBySignal = "\x03", "\x04", -1
	for keys, status := range map[string]int{controlC: killedBySignal, controlD: 1, "q\n": 1} {
		for accepted := range typos {
			s := startFix(t)
			for range accepted {
				s.answer("y\n")
			}
			s.answer(keys)
			s.end(status, withRepairs(accepted))
		}
	}
}

func TestFixRefusesAFileSavedWhileItAsks(t *testing.T) {
	s := startFix(t)
	s.await("q to quit")
	testkit.Files{"a.yml": "saved: meanwhile\n"}.Write(t, s.dir)
	s.press("y\n")
	s.await("a.yml was not written: it has changed since it was read")
	s.end(2, "saved: meanwhile\n")
}
