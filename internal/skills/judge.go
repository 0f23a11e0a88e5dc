package skills

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

// Judge is a program that decides what takes judgment. It can add warnings and nothing else.
type Judge struct {
	// Command is run by the shell, in Dir.
	Command, Dir string
	Timeout      time.Duration
}

// maxAnswer bounds the memory that a judge which never stops writing can take.
const maxAnswer = 4 << 20

func (l *linter) consult(mirrors []*mirror, enumerations []*enumeration) {
	if len(mirrors)+len(enumerations)+len(l.residue) == 0 {
		return
	}
	entries, err := l.Judge.ask(l.repository.Context(), l.briefFor(mirrors, enumerations))
	if err != nil {
		place := source.FileStart(path.Join(l.catalog.linted[0].dir, skillFile))
		entries = []Entry{{Class: JudgmentFailed, Place: place, Message: err.Error() + "; classes (b), (c) and (d) were not judged"}}
	}
	l.verdict.add(entries...)
}

func (j *Judge) ask(ctx context.Context, question brief) ([]Entry, error) {
	input, err := json.Marshal(question, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	// The judge has a process group of its own, which the terminal's interrupt does not reach.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, j.Timeout, fmt.Errorf("no answer within %s", j.Timeout))
	defer cancel()
	var answer, complaints boundedBuffer
	process := shellCommand(ctx, j.Command)
	process.Dir, process.Stdin, process.Stdout, process.Stderr = j.Dir, bytes.NewReader(input), &answer, &complaints
	process.WaitDelay = time.Second
	switch err := process.Run(); {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("the judge was stopped: %w", context.Cause(ctx))
	case answer.overflowed:
		return nil, fmt.Errorf("the judge wrote more than %d MiB", maxAnswer>>20)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay): // that is only a child that outlives its answer
		complaint := strings.TrimSpace(string(complaints.held))
		lastLine := complaint[strings.LastIndexByte(complaint, '\n')+1:]
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("the judge failed: %v: %.200s", err, lastLine), ": "))
	}
	return readAnswer(answer.held)
}

type boundedBuffer struct {
	held       []byte
	overflowed bool
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	b.overflowed = len(b.held)+len(data) > maxAnswer
	if b.overflowed {
		return 0, io.ErrShortWrite
	}
	b.held = append(b.held, data...)
	return len(data), nil
}

// readAnswer reads a JSON object that is the whole answer, or its last fenced block.
func readAnswer(output []byte) ([]Entry, error) {
	output = withLF(source.Decode("", output).Text)
	if fences := markdown.IntendedFences(output); len(fences) > 0 {
		last := fences[len(fences)-1]
		output = bytes.TrimRight(output[last.Start:last.End], "`~ \t\n")
	}
	var answer struct {
		Entries []WireEntry `json:"warning_entries"`
	}
	if !jsontext.Value(output).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return nil, errors.New("the judge's answer is not JSON")
	}
	if json.Unmarshal(output, &answer, jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true)) != nil || answer.Entries == nil {
		return nil, errors.New("the judge's answer has no warning_entries list of the right shape")
	}
	entries := make([]Entry, len(answer.Entries))
	for i, given := range answer.Entries {
		if !slices.Contains([]Class{MirrorDrift, BareNumber, UnlistedSite, StaleManifest}, given.Class) {
			return nil, fmt.Errorf("the judge gave the class %.40q, which is not its to give", given.Class)
		}
		if given.File == "" || given.Detail == "" {
			return nil, errors.New("the judge gave an entry with no file or no detail")
		}
		entries[i] = Entry{Class: given.Class, File: given.File, Line: max(1, given.Line), Message: given.Detail}
	}
	return entries, nil
}
