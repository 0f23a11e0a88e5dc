package hosttest

import (
	"encoding/json/v2"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

var delivery = flag.Bool("delivery", false, "also install this checkout with go install, pre-commit and the action")

type commands = map[string]func(*testscript.TestScript, bool, []string)

func TestHosts(t *testing.T) {
	bin := t.TempDir()
	testkit.Run(t, "../../..", "go", "build", "-o", bin, "./cmd/...")
	for _, tool := range []string{"ref-vet", "ref-check"} {
		t.Run(tool, func(t *testing.T) {
			run(t, bin, vetHost(filepath.Join(bin, tool)).commands(), "every", "vet")
		})
	}
	t.Run("golangci-lint", func(t *testing.T) {
		testkit.Need(t, "custom-gcl")
		run(t, bin, host(golangciHost).commands(), "every", "golangci")
	})
}

func TestDelivery(t *testing.T) {
	if !*delivery {
		t.Skip("slow; run with -delivery")
	}
	testkit.Need(t, "pre-commit")
	testkit.Need(t, "actionlint")
	run(t, t.TempDir(), commands{"action": action, "publish": publish, "releases": releases}, "delivery")
}

// run runs the scripts in some folders of testdata, with bin on PATH. Each opens with what it proves.
func run(t *testing.T, bin string, extra commands, folders ...string) {
	top, err := filepath.Abs("../../..")
	output := testkit.Run(t, ".", "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "CGO_ENABLED")
	var goEnv map[string]string
	if err := errors.Join(err, json.Unmarshal([]byte(output), &goEnv)); err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{Cmds: commands{"oversize": oversize, "crlf": crlf, "bom": bom, "capture": capture}}
	maps.Copy(params.Cmds, extra)
	for _, folder := range folders {
		scripts, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar")) // the pattern is well formed
		params.Files = append(params.Files, scripts...)
	}
	params.Condition = func(name string) (bool, error) {
		if name != "cgo" {
			return false, errors.New("unknown condition")
		}
		return goEnv["CGO_ENABLED"] == "1", nil
	}
	params.Setup = func(env *testscript.Env) error {
		for name, value := range goEnv {
			env.Setenv(name, value)
		}
		env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
		env.Vars = append(env.Vars, testkit.GitEnv...)
		env.Vars = append(env.Vars, "TOP="+top, "GOTOOLCHAIN=local", "GIT_ALLOW_PROTOCOL=file",
			"GOLANGCI_LINT_CACHE="+filepath.Join(env.WorkDir, ".cache"))
		return nil
	}
	testscript.Run(t, params)
}

// oversize makes a file too large to read, which unlike a permission also stops root.
func oversize(script *testscript.TestScript, _ bool, args []string) {
	script.Check(os.Truncate(script.MkAbs(args[0]), repo.MaxFileSize+1))
}
