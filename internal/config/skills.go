package config

import (
	"fmt"
	"path"
	"regexp"

	"go.yaml.in/yaml/v4"
)

// Skills says which skill trees to lint, and what in them is kept in step.
type Skills struct {
	// Dir is the folder of the file that holds these settings.
	Dir string `yaml:"-"`
	// Roots is empty for every tree in the usual places.
	Roots        []Path        `yaml:"roots"`
	Bundle       Path          `yaml:"bundle"`
	Exemplars    []Exemplar    `yaml:"exemplars"`
	Mirrors      []Mirror      `yaml:"mirrors"`
	Enumerations []Enumeration `yaml:"enumerations"`
}

// Exemplar marks the lines that show a wrong form on purpose.
type Exemplar struct {
	Line int `yaml:"-"`
	// File is relative to any root, or to Skills.Dir.
	File     Path   `yaml:"file"`
	Contains string `yaml:"contains"`
}

// Row is what every entry of the manifest has.
type Row struct {
	// Line is where the entry starts in the configuration file.
	Line int    `yaml:"-"`
	ID   string `yaml:"id"`
	Root Path   `yaml:"root"`
}

// Mirror is two sites, each written "file.md § Key", that list the same members.
type Mirror struct {
	Row     `yaml:",inline"`
	A       string  `yaml:"a"`
	B       string  `yaml:"b"`
	Members Pattern `yaml:"members"`
	// Compare tells a judge what must agree.
	Compare string `yaml:"compare"`
}

// Enumeration is a site that lists every section in which a pattern occurs.
type Enumeration struct {
	Row     `yaml:",inline"`
	Pattern Pattern `yaml:"pattern"`
	// Files are relative to the root. None means all of them.
	Files  []Path   `yaml:"files"`
	List   string   `yaml:"list"`
	Except []string `yaml:"except"`
}

// Pattern is a regular expression, or nil.
type Pattern struct{ *regexp.Regexp }

// UnmarshalYAML compiles the expression.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	if node.Kind != yaml.ScalarNode || node.Value == "" {
		return Invalid(node, "expected a regular expression in quotes")
	}
	p.Regexp, err = regexp.Compile(node.Value)
	if err != nil {
		return Invalid(node, err.Error())
	}
	return nil
}

// decodeFunc is the argument of the YAML module's older hook, the only one under which unknown keys are still refused.
type decodeFunc = func(any) error

// UnmarshalYAML demands both keys.
func (e *Exemplar) UnmarshalYAML(decode decodeFunc) (err error) {
	type fields Exemplar
	e.Line, err = decodeEntry(decode, (*fields)(e), "file", "contains")
	return err
}

// UnmarshalYAML demands the keys that have no default.
func (m *Mirror) UnmarshalYAML(decode decodeFunc) (err error) {
	type fields Mirror
	m.Line, err = decodeEntry(decode, (*fields)(m), "id", "root", "a", "b")
	return err
}

// UnmarshalYAML demands the keys that have no default.
func (e *Enumeration) UnmarshalYAML(decode decodeFunc) (err error) {
	type fields Enumeration
	e.Line, err = decodeEntry(decode, (*fields)(e), "id", "root", "pattern", "list")
	return err
}

// decodeEntry fills in a list's entry and returns its line.
func decodeEntry[T any](decode decodeFunc, entry *T, required ...string) (int, error) {
	var values map[string]yaml.Node
	var start lineNumber
	for _, into := range []any{entry, &values, &start} {
		if err := decode(into); err != nil {
			return 0, err
		}
	}
	for _, key := range required {
		if value := values[key]; value.Value == "" || value.ShortTag() == "!!null" {
			return 0, Invalid(&yaml.Node{Line: int(start)}, fmt.Sprintf("this entry needs %q", key))
		}
	}
	return int(start), nil
}

type lineNumber int

func (l *lineNumber) UnmarshalYAML(node *yaml.Node) error {
	*l = lineNumber(node.Line)
	return nil
}

func (s *Skills) anchorAt(dir string) {
	s.Dir = dir
	anchor := func(name *Path) { *name = Path(path.Join(dir, string(*name))) }
	for i := range s.Roots {
		anchor(&s.Roots[i])
	}
	for i := range s.Mirrors {
		anchor(&s.Mirrors[i].Root)
	}
	for i := range s.Enumerations {
		anchor(&s.Enumerations[i].Root)
	}
	if s.Bundle != "" {
		anchor(&s.Bundle)
	}
}
