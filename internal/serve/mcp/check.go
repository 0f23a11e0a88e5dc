package mcp

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
)

const checkDescription = `Check the links from code to design documents, and list those that are broken, orphaned or stale, the most severe first. ` +
	`Use it after you edit annotated code or a design document. With base HEAD it gives only what the uncommitted changes introduce, ` +
	`and also the annotations that new code has displaced.`

// Scope says what is checked.
type Scope struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files and folders; by default, the server's folder. Leave it out after editing a document, whose citers are elsewhere"`
	Base  string   `json:"base,omitempty" jsonschema:"a git revision, such as HEAD or origin/main; only what is new against it is reported"`
	Paging
}

func (s Scope) paths() []string { return s.Paths }

func (s Scope) base() *string {
	if s.Base == "" {
		return nil
	}
	return &s.Base
}

type checkResult struct {
	PageInfo
	OK         bool               `json:"ok" jsonschema:"true if nothing is broken and everything could be read"`
	Compared   string             `json:"compared,omitempty"`
	References int                `json:"references"`
	Broken     int                `json:"broken"`
	Warnings   int                `json:"warnings"`
	Hints      int                `json:"hints"`
	Findings   []report.Brief     `json:"findings"`
	Help       map[rule.ID]string `json:"help" jsonschema:"how to repair the findings of each rule"`
}

func runCheck(eng *engine.Engine, args Scope, pages *pager) (*checkResult, error) {
	outcome, err := eng.Check(engine.CheckRequest{Base: args.base()})
	if err != nil {
		return nil, err
	}
	counts := report.CountBySeverity(outcome.Findings)
	briefs := pages.take(report.MostSevereFirst(outcome.Findings), func(found *check.Finding) report.Brief {
		return report.NewBrief(engine.Remedy{Finding: found})
	})
	return &checkResult{
		PageInfo: pages.page(outcome.Unreadable), OK: counts[rule.Broken] == 0 && len(outcome.Unreadable) == 0,
		Compared: comparison(outcome.Base), References: outcome.Total(),
		Broken: counts[rule.Broken], Warnings: counts[rule.Warning], Hints: counts[rule.Hint],
		Findings: briefs, Help: report.RuleHelp(briefs),
	}, nil
}

func comparison(base *engine.Base) string {
	if base != nil && base.BadConfig != nil {
		return report.Clip("Every finding is reported, since the base cannot be checked: " + base.BadConfig.Error())
	}
	return report.Clip(report.Scope(base))
}
