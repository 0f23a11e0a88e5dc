// Package config reads .ref-check.yml.
package config

import (
	"maps"
	"path"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/rule"
)

// FileName is the name of a project's configuration file.
const FileName = ".ref-check.yml"

// MisspeltName is refused, since its settings would otherwise be ignored in silence.
const MisspeltName = ".ref-check.yaml"

// Config is one project's settings. Its paths and globs are relative to the repository's top.
type Config struct {
	Series       map[SeriesName][]Path    `yaml:"series"`
	Shorthands   map[string]Path          `yaml:"shorthands"`
	Relations    []string                 `yaml:"relations"`
	Include      Globs                    `yaml:"include"`
	Exclude      Globs                    `yaml:"exclude"`
	Markdown     MarkdownScope            `yaml:"markdown"`
	Suppressions Suppressions             `yaml:"suppressions"`
	Rules        map[RuleKey]RuleSeverity `yaml:"rules"`
	// Skills is nil unless the key is there.
	Skills *Skills `yaml:"skills"`
}

// UnmarshalYAML takes "skills:" with no value to ask for the defaults, where YAML would take it for no key at all.
func (c *Config) UnmarshalYAML(decode decodeFunc) error {
	type settings Config
	var keys map[string]yaml.Node
	if err := decode((*settings)(c)); err != nil {
		return err
	}
	err := decode(&keys)
	if _, named := keys["skills"]; named && c.Skills == nil {
		c.Skills = &Skills{}
	}
	return err
}

// Suppressions limits where markers may be used.
type Suppressions struct {
	// Allow is nil when markers are allowed everywhere.
	Allow Globs `yaml:"allow"`
}

// Severity returns the severity that this project gives a rule.
func (c *Config) Severity(id rule.ID) rule.Severity {
	if severity, ok := c.Rules[RuleKey(id)]; ok {
		return rule.Severity(severity)
	}
	known, _ := id.Lookup()
	return known.Severity
}

// anchorAt makes the paths of a file in dir relative to the repository's top.
func (c *Config) anchorAt(dir string) {
	for _, folders := range c.Series {
		for i, folder := range folders {
			folders[i] = Path(path.Join(dir, string(folder)))
		}
	}
	for name, target := range c.Shorthands {
		c.Shorthands[name] = Path(path.Join(dir, string(target)))
	}
	for _, globs := range []Globs{c.Include, c.Exclude, c.Suppressions.Allow} {
		for i := range globs {
			globs[i].dir = dir
		}
	}
	if c.Skills != nil {
		c.Skills.anchorAt(dir)
	}
}

// Inherit fills in the settings that c does not have from those of the project around it.
// Series are left alone: which project owns one depends on the folders that exist.
func (c *Config) Inherit(outer *Config) {
	c.Shorthands = merged(outer.Shorthands, c.Shorthands)
	c.Rules = merged(outer.Rules, c.Rules)
	inheritList(&c.Relations, outer.Relations)
	inheritList(&c.Include, outer.Include)
	inheritList(&c.Exclude, outer.Exclude)
	inheritList(&c.Suppressions.Allow, outer.Suppressions.Allow)
	if c.Markdown == "" {
		c.Markdown = outer.Markdown
	}
	if c.Skills == nil {
		c.Skills = outer.Skills
	}
}

func merged[K comparable, V any](outer, inner map[K]V) map[K]V {
	all := make(map[K]V, len(outer)+len(inner))
	maps.Copy(all, outer)
	maps.Copy(all, inner)
	return all
}

func inheritList[L ~[]E, E any](own *L, outer L) {
	if *own == nil {
		*own = outer
	}
}
