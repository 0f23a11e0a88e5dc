package hosttest

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/git"
)

// publish commits this checkout's files, as they are now, to a new repository: "publish FOLDER".
func publish(script *testscript.TestScript, _ bool, args []string) {
	top, to := script.Getenv("TOP"), script.MkAbs(args[0])
	names, err := git.Open(context.Background(), top).Files(".")
	script.Check(err)
	for _, name := range names {
		// A tracked file may have been deleted, and a link plays no part in a build.
		if info, err := os.Lstat(filepath.Join(top, name)); err == nil && info.Mode().IsRegular() {
			script.Check(os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o777))
			script.Check(os.WriteFile(filepath.Join(to, name), []byte(script.ReadFile(filepath.Join(top, name))), info.Mode()))
		}
	}
	for _, command := range [][]string{{"init", "-q"}, {"add", "-f", "."}, {"commit", "-qm", "Publish"}} {
		script.Check(script.Exec("git", append([]string{"-C", to}, command...)...))
	}
}

type actionFile struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

var inputExpression = regexp.MustCompile(`^\$\{\{ inputs\.([\w-]+) }}$`)

// runnerEnv is what a runner sets, where the script has not.
func runnerEnv(script *testscript.TestScript) map[string]string {
	env := map[string]string{
		"GITHUB_ACTION_PATH": script.Getenv("TOP"), "GITHUB_STEP_SUMMARY": filepath.Join(script.Getenv("WORK"), "summary.md"),
		"RUNNER_TEMP": script.Getenv("TMPDIR"), "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64",
	}
	for name, value := range env {
		env[name] = cmp.Or(script.Getenv(name), value)
	}
	return env
}

// releases serves a folder on loopback, as the place that the action downloads from: "releases FOLDER".
func releases(script *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(script.MkAbs(args[0]))))
	script.Defer(server.Close)
	script.Setenv("REF_CHECK_RELEASES", server.URL)
	script.Setenv("no_proxy", "127.0.0.1")
}

// action runs the shell steps of action.yml as a runner does: "action [INPUT=VALUE…]".
func action(script *testscript.TestScript, negated bool, args []string) {
	var file actionFile
	script.Check(yaml.Unmarshal([]byte(script.ReadFile(filepath.Join(script.Getenv("TOP"), "action.yml"))), &file))
	inputs := map[string]string{}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		inputs[name] = value
	}
	script.Check(os.WriteFile(runnerEnv(script)["GITHUB_STEP_SUMMARY"], nil, 0o666))
	var stdout, stderr strings.Builder
	var failure error
	for _, step := range file.Runs.Steps {
		if step.Run == "" || failure != nil {
			continue
		}
		if strings.Contains(step.Run, "${{") {
			script.Fatalf("an expression is pasted into a shell script: %s", step.Run)
		}
		env := runnerEnv(script)
		maps.Copy(env, step.Env)
		var command []string
		for name, value := range env {
			if match := inputExpression.FindStringSubmatch(value); match != nil {
				value = cmp.Or(inputs[match[1]], file.Inputs[match[1]].Default)
			}
			command = append(command, name+"="+value)
		}
		failure = script.Exec("env", append(command, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)...)
		stdout.WriteString(script.ReadFile("stdout"))
		stderr.WriteString(script.ReadFile("stderr"))
	}
	_, _ = io.WriteString(script.Stdout(), stdout.String()) // these are buffers
	_, _ = io.WriteString(script.Stderr(), stderr.String())
	if failed := failure != nil; failed != negated {
		script.Fatalf("the action ended with error %v", failure)
	}
}
