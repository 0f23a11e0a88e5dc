package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ref-check": main})
}

// TestScripts runs the end-to-end scripts. Each opens with what it proves.
func TestScripts(t *testing.T) {
	if !treesitter.Available {
		t.Skip("the scripts bind languages other than Go")
	}
	top, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(top, "testdata", "scripts"),
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, testkit.GitEnv...), "TOP="+top, "GORACE=atexit_sleep_ms=0")
			return nil
		},
	})
}

// exits runs a program and demands one exit status: "exits 2 ref-check missing".
func exits(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: exits STATUS PROGRAM [ARGUMENT…]")
	}
	status := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}
