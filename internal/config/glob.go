package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"
)

// Glob is a pattern for the paths below the folder of the file that holds it.
type Glob struct{ dir, pattern string }

// UnmarshalYAML rejects a malformed pattern, which would otherwise match nothing.
func (g *Glob) UnmarshalYAML(node *yaml.Node) error {
	var pattern Path
	if err := pattern.UnmarshalYAML(node); err != nil {
		return err
	}
	g.pattern = strings.TrimPrefix(string(pattern), "/")
	if !doublestar.ValidatePattern(g.pattern) {
		return Invalid(node, fmt.Sprintf("%q is not a valid glob", node.Value))
	}
	if strings.Count(g.pattern, "{")+strings.Count(g.pattern, "**") > maxBranches {
		return Invalid(node, fmt.Sprintf("a glob may have at most %d of {…} and **", maxBranches))
	}
	return nil
}

// maxBranches bounds the time to match, which is exponential in their number.
const maxBranches = 8

func (g Glob) relative(name string) (string, bool) {
	if g.dir == "." {
		return name, true
	}
	return strings.CutPrefix(name, g.dir+"/")
}

// Matches reports whether the pattern matches name itself.
func (g Glob) Matches(name string) bool {
	name, ok := g.relative(name)
	return ok && doublestar.MatchUnvalidated(g.pattern, name)
}

// Globs is a list of patterns.
type Globs []Glob

// Cover reports whether a pattern matches name or a folder above it.
func (globs Globs) Cover(name string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool { return g.Covers(name) })
}

// Covers reports whether the pattern matches name or a folder above it.
func (g Glob) Covers(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if g.Matches(name) {
			return true
		}
	}
	return false
}

// ReachInto reports whether a pattern names the folder dir, rather than just sweeping over it with "**".
func (globs Globs) ReachInto(dir string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool {
		name, ok := g.relative(dir)
		parts := strings.Split(g.pattern, "/")
		for i, part := range parts {
			if ok && part != "**" && doublestar.MatchUnvalidated(strings.Join(parts[:i+1], "/"), name) {
				return true
			}
		}
		return false
	})
}
