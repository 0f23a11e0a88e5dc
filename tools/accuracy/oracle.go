package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json/v2"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"github.com/refcheck/ref-check/internal/source"
)

// declaration is one line of an oracle's output, in the JSON format of Ctags.
type declaration struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Language string `json:"language"`
	// Scope is the declaration around this one, and ScopeKind what sort that is.
	Scope     string `json:"scope"`
	ScopeKind string `json:"scopeKind"`
}

var (
	plainName  = regexp.MustCompile(`^(?:operator.+|[\w$~.:]+[?!]?)$`)
	madeUpName = regexp.MustCompile(`^(?:__anon|[Aa]nonymous[A-Z])`)
)

// isName rejects what Ctags writes for a lambda, an anonymous type, or text that it misread.
func isName(name string) bool { return plainName.MatchString(name) && !madeUpName.MatchString(name) }

// isPlausible also rejects a macro call in C or C++, such as TEST(…), which Ctags takes for a function.
func (d declaration) isPlausible() bool {
	isFunction := d.Kind == "function" || d.Kind == "prototype"
	isMacroCall := isFunction && (d.Language == "C" || d.Language == "C++") && d.Name == strings.ToUpper(d.Name)
	return isName(d.Name) && !isMacroCall
}

//go:embed declarations.py
var pythonOracle string

// ctags reads no configuration, and leaves out the tags that are no construct: packages, labels and aliases.
var ctags = []string{
	"ctags", "--options=NONE", "--quiet", "--output-format=json", "--fields=NFnsKl", "--extras=-{anonymous}", "--sort=no",
	"--map-JavaScript=+.mjs", "--map-JavaScript=+.cjs", "--kinds-C=+p", "--kinds-C++=+p",
	"--kinds-Go=-pP", "--kinds-Java=-p", "--kinds-Kotlin=-p", "--kinds-PHP=-na", "--kinds-C#=-n", "--kinds-Sh=f",
	"-f", "-", "-L", "-",
}

// declarationsIn returns the declarations in each file.
func declarationsIn(ctx context.Context, paths []string) (map[string][]declaration, error) {
	var python, others []string
	for _, path := range paths {
		if source.LanguageOf(path) == source.Python {
			python = append(python, path)
		} else {
			others = append(others, path)
		}
	}
	declared := map[string][]declaration{}
	if err := ask(ctx, []string{"python3", "-I", "-c", pythonOracle}, python, declared); err != nil {
		return nil, err
	}
	return declared, ask(ctx, ctags, others, declared)
}

// ask adds what a command finds in the files, whose paths it reads from standard input.
func ask(ctx context.Context, command, paths []string, declared map[string][]declaration) error {
	if len(paths) == 0 {
		return nil
	}
	var complaints strings.Builder
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdin = strings.NewReader(strings.Join(paths, "\n") + "\n")
	process.Stderr = &complaints
	output, err := process.Output()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, &complaints)
	}
	for line := range bytes.Lines(output) {
		var found declaration
		if err := json.Unmarshal(line, &found); err != nil {
			return fmt.Errorf("%s: %w", command[0], err)
		}
		declared[found.Path] = append(declared[found.Path], found)
	}
	return nil
}
