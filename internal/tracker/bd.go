package tracker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Timeout bounds one run of bd.
var Timeout = 15 * time.Second

var errTimeout = errors.New("bd did not answer in time")

func bdInstalled() bool {
	_, err := exec.LookPath("bd")
	return err == nil
}

// bd runs a command that prints issues as JSON.
func (t *Tracker) bd(args ...string) ([]issue, error) {
	ctx, cancel := context.WithTimeout(t.repository.Context(), Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bd", args...)
	cmd.Dir, cmd.WaitDelay = t.repository.Abs(t.dir), time.Second
	// A daemon would outlive the check, and may push to a remote.
	cmd.Env = append(os.Environ(), "BEADS_NO_DAEMON=1")
	output, err := cmd.Output()
	if err := t.repository.Context().Err(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, errTimeout
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		message, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		return nil, errors.New("bd: " + strings.TrimPrefix(message, "Error: "))
	}
	if err != nil {
		return nil, fmt.Errorf("bd: %w", err)
	}
	// bd 1.0 may wrap the array.
	var answer struct {
		Data []issue `json:"data"`
	}
	if bytes.HasPrefix(bytes.TrimSpace(output), []byte("{")) {
		err = json.Unmarshal(output, &answer)
	} else {
		err = json.Unmarshal(output, &answer.Data)
	}
	if err != nil {
		return nil, errors.New("bd did not answer with issues in JSON")
	}
	return answer.Data, nil
}
