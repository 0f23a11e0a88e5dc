package git

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

// process is a git command that answers many questions. It is started on first use, and is safe for concurrent use.
type process struct {
	workTree *WorkTree
	args     []string

	mu       sync.Mutex
	cmd      *exec.Cmd
	requests io.WriteCloser
	output   io.ReadCloser
	answers  *bufio.Reader
	stderr   strings.Builder
}

// ask sends a request and has read take the answer. If either fails, git has exited, and the next request starts it again.
func (p *process) ask(request string, read func(*bufio.Reader) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd == nil {
		if err := p.start(); err != nil {
			return err
		}
	}
	_, err := io.WriteString(p.requests, request)
	if err == nil {
		err = read(p.answers)
	}
	if err != nil {
		exit := p.stop()
		return p.workTree.failure(cmp.Or(exit, err), p.stderr.String())
	}
	return nil
}

func (p *process) start() error {
	cmd := p.workTree.command(p.args...)
	p.stderr.Reset()
	cmd.Stderr = &p.stderr
	requests, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot run git: %w", err)
	}
	p.cmd, p.requests, p.output, p.answers = cmd, requests, output, bufio.NewReader(output)
	return nil
}

func (p *process) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd != nil {
		_ = p.stop() // no more answers are wanted
	}
}

// stop closes both pipes, which ends git whether it is reading or writing, and returns how it exited.
func (p *process) stop() error {
	_ = p.requests.Close()
	_ = p.output.Close()
	err := p.cmd.Wait()
	p.cmd = nil
	return err
}
