//go:build unix

package main

import (
	"context"
	"errors"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/serve/lsp/lsptest"
)

// server is a running language server.
type server struct {
	*lsptest.Client
	process *exec.Cmd
}

func launch(ctx context.Context, command []string, dir string) (*server, error) {
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	s := &server{lsptest.Connect(ctx, out, in), process}
	return s, s.Start(ctx, dir)
}

func (s *server) stop() {
	_ = s.process.Process.Kill() // it may have ended already
	_ = s.process.Wait()         // it was killed
}

// resident returns the bytes of memory that the server has in use, or 0 if ps cannot say.
func (s *server) resident() int64 {
	output, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(s.process.Process.Pid)).Output()
	kibibytes, _ := strconv.ParseInt(strings.TrimSpace(string(output)), 10, 64)
	return kibibytes * 1024
}

func (s *server) open(ctx context.Context, file place) error {
	return s.Open(ctx, file.path, file.text)
}

// firstReferences returns the time from launch to the first reference from another file, and the memory then in use.
func firstReferences(ctx context.Context, command []string, dir string, heading place) (time.Duration, int64, error) {
	start := time.Now()
	s, err := launch(ctx, command, dir)
	if err != nil {
		return 0, 0, err
	}
	defer s.stop()
	if err := s.open(ctx, heading); err != nil {
		return 0, 0, err
	}
	err = s.awaitReferences(ctx, heading)
	took := time.Since(start)
	return took, s.resident(), err
}

// awaitReferences asks until it is given a reference from another file, since a server may answer before it has read the project.
func (s *server) awaitReferences(ctx context.Context, heading place) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	params := &protocol.ReferenceParams{TextDocumentPositionParams: lsptest.At(heading.path, heading.position)}
	for {
		locations, err := s.References(ctx, params)
		if err != nil || slices.ContainsFunc(locations, func(at protocol.Location) bool { return at.URI != params.TextDocument.URI }) {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// toggle types a letter or takes it away, and returns the time until a file's diagnostics change.
func (s *server) toggle(ctx context.Context, where place, types bool, watched string) (time.Duration, error) {
	replaced, text := protocol.Range{Start: where.position, End: where.position}, "q"
	if !types {
		replaced.End.Character++
		text = ""
	}
	address := uri.File(watched)
	before := s.State().Diagnostics[address]
	start := time.Now()
	if err := s.Edit(ctx, where.path, replaced, text); err != nil {
		return 0, err
	}
	err := s.Await(ctx, func(state lsptest.State) bool { return !reflect.DeepEqual(state.Diagnostics[address], before) })
	return time.Since(start), err
}
