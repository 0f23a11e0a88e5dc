package report

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

var gitlabSeverities = [...]string{rule.Hint: "info", rule.Warning: "minor", rule.Broken: "major"}

// The part of a Code Quality report that GitLab reads.
type (
	gitlabIssue struct {
		Description string         `json:"description"`
		CheckName   rule.ID        `json:"check_name"`
		Fingerprint string         `json:"fingerprint"`
		Severity    string         `json:"severity"`
		Location    gitlabLocation `json:"location"`
	}
	gitlabLocation struct {
		Path  string      `json:"path"`
		Lines gitlabLines `json:"lines"`
	}
	gitlabLines struct {
		Begin int `json:"begin"`
	}
)

// GitLab writes findings as a Code Quality report.
func (p *Printer) GitLab(findings []*check.Finding) {
	seen := fingerprints{}
	p.jsonArrayOf(findings, func(found *check.Finding) gitlabIssue {
		return gitlabIssue{
			Description: found.FullMessage(), CheckName: found.Rule, Fingerprint: seen.next(found),
			Severity: gitlabSeverities[found.Severity], Location: gitlabLocation{found.File, gitlabLines{found.Line}},
		}
	})
}
