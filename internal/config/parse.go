package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/source"
)

// MaxSize is the largest configuration file that is read.
const MaxSize = 1 << 20

// Parse reads a configuration file. Its errors are one line, in the form "path:line: problem".
func Parse(file *source.File) (*Config, error) {
	if len(file.Text) > MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", file.Path)
	}
	config := &Config{}
	text := bytes.ToValidUTF8(file.Text, []byte("\uFFFD"))
	// A syntax error is reported below.
	if whole := new(yaml.Node); yaml.Unmarshal(text, whole) == nil {
		if empty := firstEmpty(whole, 0); empty != nil {
			return nil, fmt.Errorf("%s:%d: a value is missing", file.Path, empty.Line)
		}
	}
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithV3Defaults(), yaml.WithKnownFields())
	if err != nil {
		return nil, err
	}
	// Settings after a "---" would otherwise be dropped in silence.
	for {
		err := loader.Load(config)
		if errors.Is(err, io.EOF) {
			config.anchorAt(path.Dir(file.Path))
			return config, nil
		}
		if err != nil {
			return nil, errors.New(file.Path + reword(err))
		}
	}
}

// firstEmpty finds a null below a top-level key. It would decode as a zero, which for a rule means "off".
func firstEmpty(node *yaml.Node, depth int) *yaml.Node {
	if depth > 2 && node.Tag == "!!null" {
		return node
	}
	for _, child := range node.Content {
		if empty := firstEmpty(child, depth+1); empty != nil {
			return empty
		}
	}
	return nil
}

// reword puts the YAML module's first complaint in terms of the file rather than of Go types.
func reword(err error) string {
	if several, ok := errors.AsType[*yaml.LoadErrors](err); ok {
		err = several.Errors[0]
	}
	first, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return ": " + err.Error()
	}
	// One of our own names the very value, where the module names the entry around it.
	if own, ok := errors.AsType[*yaml.LoadError](first.Unwrap()); ok {
		first = own
	}
	unknownField := regexp.MustCompile(`field (.*) not found in type .*`)
	wrongType := regexp.MustCompile("cannot construct !!\\w+( `.*`)? into (\\S+)")
	problem := first.Message
	problem = strings.Replace(problem, "that cannot start any token", "that cannot start a value: indent with spaces, not tabs", 1)
	if strings.Contains(problem, "unknown anchor") || strings.Contains(problem, "did not find expected alphabetic") {
		problem = "a value that starts with * or & needs quotes"
	}
	problem = unknownField.ReplaceAllString(problem, `unknown key "$1"`)
	if match := wrongType.FindStringSubmatch(problem); match != nil {
		expected := "keys and values, such as {key: value}"
		switch {
		case strings.HasPrefix(match[2], "[]"), strings.HasSuffix(match[2], "Globs"):
			expected = "a list, such as [one, two]"
		case match[2] == "string":
			expected = "a single value"
		}
		problem = strings.Replace(problem, match[0], "expected "+expected, 1)
	}
	if first.Mark.Line == 0 {
		return ": " + problem
	}
	return fmt.Sprintf(":%d: %s", first.Mark.Line, problem)
}
