package hosttest

import (
	"encoding/json/v2"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

// host returns the command line that runs a host with a min-severity, which may be empty.
type host func(script *testscript.TestScript, minSeverity string, fix bool) []string

func vetHost(tool string) host {
	return func(script *testscript.TestScript, minSeverity string, fix bool) []string {
		script.Setenv("TOOL", tool)
		command := []string{"go", "vet", "-vettool=" + tool, fmt.Sprint("-fix=", fix)}
		if minSeverity != "" {
			command = append(command, "-min-severity="+minSeverity)
		}
		return command
	}
}

const golangciConfig = `version: "2"
linters:
  default: none
  enable: [refcheck]
  exclusions: {generated: disable}
  settings: {custom: {refcheck: {type: module, settings: {min-severity: %q}}}}
issues: {uniq-by-line: false, max-same-issues: 0, max-issues-per-linter: 0}
`

func golangciHost(script *testscript.TestScript, minSeverity string, fix bool) []string {
	config := filepath.Join(script.Getenv("TMPDIR"), "golangci.yml")
	script.Check(os.WriteFile(config, fmt.Appendf(nil, golangciConfig, minSeverity), 0o666))
	return []string{
		"custom-gcl", "run", "--config=" + config, "--allow-parallel-runners", fmt.Sprint("--fix=", fix), "--path-mode=abs",
		"--show-stats=false", "--output.text.print-issued-lines=false", "--output.text.print-linter-name=false",
	}
}

func (h host) commands() commands {
	return commands{
		// "host PACKAGE…" runs the host at $MIN_SEVERITY, and prints its lines sorted, with paths from $WORK.
		"host": func(script *testscript.TestScript, negated bool, packages []string) {
			lines, err := h.run(script, false, packages)
			if failed := err != nil; failed != negated || !failed && len(lines) > 0 {
				script.Fatalf("the host ended with error %v", err)
			}
			_, err = io.WriteString(script.Stdout(), strings.Join(lines, ""))
			script.Check(err)
		},
		// "fix PACKAGE…" applies fixes. The hosts differ on whether what is left over is a failure.
		"fix":    func(script *testscript.TestScript, _ bool, packages []string) { _, _ = h.run(script, true, packages) },
		"agrees": h.agrees,
	}
}

var placed = regexp.MustCompile(`^(.*\.go)(:\d+:\d+: .*\n)$`)

func (h host) run(script *testscript.TestScript, fix bool, packages []string) ([]string, error) {
	command := append(h(script, script.Getenv("MIN_SEVERITY"), fix), packages...)
	failure := script.Exec(command[0], command[1:]...)
	lines := slices.Collect(strings.Lines(script.ReadFile("stdout") + script.ReadFile("stderr")))
	for i, line := range lines {
		if match := placed.FindStringSubmatch(line); match != nil {
			name, err := filepath.Rel(script.Getenv("WORK"), script.MkAbs(match[1]))
			script.Check(err)
			lines[i] = filepath.ToSlash(name) + match[2]
		}
	}
	slices.Sort(lines)
	return lines, failure
}

// agrees demands that the host and the scanner, run in $WORK, give the same findings in Go files
// at $MIN_SEVERITY, and that there are so many: "agrees COUNT".
func (h host) agrees(script *testscript.TestScript, _ bool, args []string) {
	var floor rule.Severity
	script.Check(floor.UnmarshalText([]byte(script.Getenv("MIN_SEVERITY"))))
	_ = script.Exec("ref-check", "--format=json") // findings give status 1, and an error gives no JSON
	var findings []*check.Finding
	script.Check(json.Unmarshal([]byte(script.ReadFile("stdout")), &findings))
	var want []string
	for _, found := range findings {
		if found.Severity < floor || filepath.Ext(found.File) != ".go" {
			continue
		}
		construct := ""
		if found.Construct != nil {
			construct = found.Construct.String() + ": "
		}
		want = append(want, fmt.Sprintf("%s:%d:%d: %s%s (%s)\n", found.File, found.Line, found.Column, construct, found.FullMessage(), found.Rule))
	}
	slices.Sort(want)
	if got, _ := h.run(script, false, []string{"./..."}); !slices.Equal(got, want) || fmt.Sprint(len(got)) != args[0] {
		script.Fatalf("the host gave %d findings:\n%s\nthe scanner gave:\n%s", len(got), strings.Join(got, ""), strings.Join(want, ""))
	}
}
