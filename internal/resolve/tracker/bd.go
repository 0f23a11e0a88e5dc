package tracker

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/refcheck/ref-check/internal/git"
)

// Timeout bounds one run of bd.
var Timeout = 15 * time.Second

var errTimeout = errors.New("bd did not answer in time")

// bd runs the program of that name on a temporary copy of a database. It must be closed.
type bd struct {
	ctx context.Context
	// dir holds the copy's Folder, and flags go to every command.
	dir   string
	flags []string
}

func openBD(ctx context.Context, from *store) (*bd, error) {
	if _, err := exec.LookPath("bd"); err != nil {
		return nil, errors.New("bd is not installed")
	}
	dir, err := os.MkdirTemp("", "ref-check-bd-")
	if err != nil {
		return nil, err
	}
	b := &bd{ctx: ctx, dir: dir}
	if err := b.prepare(from); err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

// prepare makes the copy, and sees to it that a bd which knows only servers opens nothing.
func (b *bd) prepare(from *store) error {
	if err := from.copyTo(filepath.Join(b.dir, Folder)); err != nil {
		return fmt.Errorf("cannot copy the database: %w", err)
	}
	if from.database != doltDatabase {
		// Version 0.51 dropped these flags along with SQLite, and so refuses to start.
		b.flags = []string{"--no-auto-flush", "--no-daemon", "--db", filepath.Join(b.dir, Folder, sqliteDatabase)}
		return nil
	}
	const firstEmbedded = 63
	version, err := b.run("version")
	var minor int
	if read, _ := fmt.Sscanf(string(version), "bd version 0.%d", &minor); read == 1 && minor < firstEmbedded {
		return fmt.Errorf("bd 0.%d cannot open an embedded Dolt database", minor)
	}
	return err
}

func (b *bd) close() { _ = os.RemoveAll(b.dir) } // what is left is the system's to clear

// issues runs a command that prints issues as JSON.
func (b *bd) issues(command string, args ...string) ([]issue, error) {
	output, err := b.run(slices.Concat([]string{command, "--json"}, b.flags, args)...)
	if err != nil {
		return nil, err
	}
	// bd 1.0 may wrap the array.
	var answer struct {
		Data []issue `json:"data"`
	}
	if bytes.HasPrefix(bytes.TrimSpace(output), []byte("{")) {
		err = decode(output, &answer)
	} else {
		err = decode(output, &answer.Data)
	}
	if err != nil {
		return nil, errors.New("bd did not answer with issues in JSON")
	}
	return answer.Data, nil
}

func (b *bd) run(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(b.ctx, Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bd", args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = b.dir, b.environment(), time.Second
	output, err := cmd.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case b.ctx.Err() != nil:
		return nil, b.ctx.Err()
	case ctx.Err() != nil:
		return nil, errTimeout
	case ran && bytes.Contains(exit.Stderr, []byte("unknown flag: --no-auto-flush")):
		return nil, errors.New("this bd no longer reads an SQLite database")
	case ran && len(exit.Stderr) > 0:
		message, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		return nil, errors.New("bd: " + strings.TrimPrefix(message, "Error: "))
	case err != nil:
		return nil, fmt.Errorf("bd: %w", err)
	}
	return output, nil
}

// environment has none of the variables that name a server or a collector of metrics, and turns off the usage reports of bd and Dolt.
func (b *bd) environment() []string {
	inherited := slices.DeleteFunc(git.Environ(), func(entry string) bool {
		prefix, _, _ := strings.Cut(entry, "_")
		return slices.Contains([]string{"BD", "BEADS", "DOLT", "OTEL"}, prefix)
	})
	return append(inherited, "BEADS_DIR="+filepath.Join(b.dir, Folder), "BEADS_NO_DAEMON=1", "BEADS_DOLT_AUTO_START=0",
		"BD_DISABLE_METRICS=1", "BD_DISABLE_EVENT_FLUSH=1", "DOLT_METRICS_DISABLED=1", "DOLT_DISABLE_EVENT_FLUSH=1", "DO_NOT_TRACK=1")
}

// decode reads JSON as bd does, where a stray byte in a title spoils nothing.
func decode[T any](text []byte, into *T) error {
	return json.Unmarshal(text, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.MatchCaseInsensitiveNames(true))
}
