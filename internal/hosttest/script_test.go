package hosttest

import (
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/refcheck/ref-check/internal/repo"
)

var delivery = flag.Bool("delivery", false, "also install this checkout with go install, pre-commit and the action")

type commands = map[string]func(*testscript.TestScript, bool, []string)

func TestHosts(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", bin, "../../cmd/...").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	for _, tool := range []string{"ref-vet", "ref-check"} {
		t.Run(tool, func(t *testing.T) {
			run(t, bin, vetHost(filepath.Join(bin, tool)).commands(), "every", "vet")
		})
	}
	t.Run("golangci-lint", func(t *testing.T) {
		need(t, "custom-gcl")
		run(t, bin, host(golangciHost).commands(), "every", "golangci")
	})
}

func TestDelivery(t *testing.T) {
	if !*delivery {
		t.Skip("slow; run with -delivery")
	}
	need(t, "pre-commit", "actionlint", "bash")
	run(t, t.TempDir(), commands{"action": action, "publish": publish}, "delivery")
}

func need(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// run runs the scripts in some folders of testdata, with bin on PATH. Each opens with what it proves.
func run(t *testing.T, bin string, extra commands, folders ...string) {
	top, err := filepath.Abs("../..")
	output, envErr := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "CGO_ENABLED").Output()
	var goEnv map[string]string
	if err := errors.Join(err, envErr, json.Unmarshal(output, &goEnv)); err != nil {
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
		env.Vars = append(env.Vars, "TOP="+top, "GOTOOLCHAIN=local",
			"GOLANGCI_LINT_CACHE="+filepath.Join(env.WorkDir, ".cache"),
			"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
			"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
			"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com")
		return nil
	}
	testscript.Run(t, params)
}

// oversize makes a file too large to read, which unlike a permission also stops root.
func oversize(script *testscript.TestScript, _ bool, args []string) {
	script.Check(os.Truncate(script.MkAbs(args[0]), repo.MaxFileSize+1))
}
