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
	decoder := yaml.NewDecoder(bytes.NewReader(file.Text))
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
