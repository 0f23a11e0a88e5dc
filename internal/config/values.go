package config

import (
	"fmt"
	"path"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/pattern"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// Invalid returns an error about a value, with its line.
func Invalid(node *yaml.Node, problem string) error {
	return &yaml.LoadError{Mark: yaml.Mark{Line: node.Line}, Message: problem}
}

// SeriesName is the word that references to a series start with, in capitals.
type SeriesName string

var seriesName = pattern.Lazy(`^[A-Za-z]+$`)

// UnmarshalYAML accepts letters only, since a number may follow the name directly.
func (s *SeriesName) UnmarshalYAML(node *yaml.Node) error {
	if !seriesName().MatchString(node.Value) {
		return Invalid(node, fmt.Sprintf("series name %q must be letters only", node.Value))
	}
	*s = SeriesName(strings.ToUpper(node.Value))
	return nil
}

// Path is a file or folder, with forward slashes.
type Path string

// UnmarshalYAML accepts either kind of slash.
func (p *Path) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode || node.Value == "" {
		return Invalid(node, "expected a path")
	}
	*p = Path(path.Clean(strings.ReplaceAll(node.Value, `\`, "/")))
	return nil
}

// MarkdownScope is where in Markdown files references count.
type MarkdownScope string

// The scopes.
const (
	MarkdownAll      MarkdownScope = "all"
	MarkdownComments MarkdownScope = "comments"
)

// UnmarshalYAML accepts the two scopes.
func (m *MarkdownScope) UnmarshalYAML(node *yaml.Node) error {
	*m = MarkdownScope(node.Value)
	if *m != MarkdownAll && *m != MarkdownComments {
		return Invalid(node, fmt.Sprintf("markdown is %q; use all or comments", node.Value))
	}
	return nil
}

// RuleKey is the id of a rule that exists.
type RuleKey rule.ID

// UnmarshalYAML rejects an unknown rule, which would otherwise be configured in vain.
func (r *RuleKey) UnmarshalYAML(node *yaml.Node) error {
	*r = RuleKey(node.Value)
	if _, ok := rule.ID(*r).Lookup(); ok {
		return nil
	}
	var ids []string
	for _, known := range rule.All() {
		ids = append(ids, string(known.ID))
	}
	nearest := suggest.NewIndex(ids).Nearest(node.Value, 1)[0].Name
	return Invalid(node, fmt.Sprintf("unknown rule %q; the nearest is %q", node.Value, nearest))
}

// RuleSeverity is the severity given to a rule.
type RuleSeverity rule.Severity

// UnmarshalYAML reads a severity's name.
func (r *RuleSeverity) UnmarshalYAML(node *yaml.Node) error {
	if err := (*rule.Severity)(r).UnmarshalText([]byte(node.Value)); err != nil {
		return Invalid(node, err.Error())
	}
	return nil
}
