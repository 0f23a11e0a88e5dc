package check

import (
	"path"

	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/project"
)

// Wants reports whether a finding of this rule in this project would be kept.
func (c *Checker) Wants(in *project.Project, rule finding.RuleID) bool { return c.wants(in, rule) }

// Adopt adds another linter's finding to a result, at the severity that its file's project gives it. The result needs Finish.
func (c *Checker) Adopt(to *Result, found finding.Finding) error {
	in, err := c.workspace.ProjectAt(path.Dir(found.File))
	if err == nil && c.wants(in, found.Rule) {
		found.Severity = c.severity(in, found.Rule)
		to.Findings = append(to.Findings, found)
	}
	return err
}
