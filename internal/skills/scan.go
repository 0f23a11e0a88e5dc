package skills

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// AddFindings adds to a finished check the findings, in the named paths, about the skill trees of each project that configures them.
func AddFindings(result *check.Result, checker *check.Checker, workspace *project.Workspace, names []string) error {
	isNamed := func(file string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return repo.Within(name, file) })
	}
	// A nested project shares the settings that it inherits, and two lists of roots may overlap.
	linted, reported := map[*config.Skills]bool{nil: true}, map[findingKey]bool{}
	for _, in := range result.Projects {
		if linted[in.Config.Skills] || !wantsAny(checker, in) {
			continue
		}
		linted[in.Config.Skills] = true
		verdict, err := newLinter(workspace.Repository, in).lint()
		if err != nil {
			result.Unreadable = append(result.Unreadable, fmt.Errorf("%s: skills: %w", path.Join(in.Config.Skills.Dir, config.FileName), err))
			continue
		}
		for _, found := range verdict.findings() {
			if key := (findingKey{found.Place, found.Message}); isNamed(found.File) && !reported[key] {
				reported[key] = true
				if err := checker.Adopt(result, found); err != nil {
					return err
				}
			}
		}
	}
	if len(linted) > 1 {
		result.Finish()
	}
	return nil
}

type findingKey struct {
	source.Place
	message string
}

// rules holds the rule under which a plain check reports each class. A plain check has no base commit and no judge.
var rules = map[Class]rule.ID{
	Dangling:          rule.SkillDanglingReference,
	DanglingDemoted:   rule.SkillDoubtfulReference,
	MirrorDrift:       rule.SkillMirrorDrift,
	UnlistedSite:      rule.SkillUnlistedSite,
	BareOutput:        rule.SkillBareOutput,
	BareOutputDemoted: rule.SkillExemplarOutput,
	ScopeNarrowed:     rule.SkillScopeNarrowed,
	StaleManifest:     rule.SkillStaleManifest,
}

func wantsAny(checker *check.Checker, in *project.Project) bool {
	all := append(slices.Collect(maps.Values(rules)), rule.SkillBundleDrift)
	return slices.ContainsFunc(all, func(id rule.ID) bool { return checker.Wants(in, id) })
}

// findings returns the verdict in the terms of a plain check, without severities.
func (v *Verdict) findings() (findings []*check.Finding) {
	for _, entry := range slices.Concat(v.Violations, v.Warnings) {
		entry.Rule = rules[entry.Class]
		findings = append(findings, &entry.Finding)
	}
	for _, root := range v.Roots {
		if root.Drift != "" {
			findings = append(findings, &check.Finding{Rule: rule.SkillBundleDrift, Place: source.FileStart(path.Join(root.Dir, skillFile)), Message: root.DriftDetail()})
		}
	}
	return findings
}
