package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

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
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	// Settings after a "---" would otherwise be dropped in silence.
	for {
		err := decoder.Decode(config)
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

var (
	linePrefix   = regexp.MustCompile(`^line (\d+): `)
	unknownField = regexp.MustCompile(`field (.*) not found in type .*`)
	wrongType    = regexp.MustCompile("cannot unmarshal !!\\w+( `.*`)? into (\\S+)")
)

// reword puts the YAML module's first complaint in terms of the file rather than of Go types.
func reword(err error) string {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeError, ok := errors.AsType[*yaml.TypeError](err); ok {
		problem = typeError.Errors[0]
	}
	problem = strings.Replace(problem, "that cannot start any token", "that cannot start a value: indent with spaces, not tabs", 1)
	problem = strings.Replace(problem, "did not find expected alphabetic or numeric character", "a value that starts with * or & needs quotes", 1)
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
	if linePrefix.MatchString(problem) {
		return linePrefix.ReplaceAllString(problem, ":$1: ")
	}
	return ": " + problem
}
