// Package fix proposes repairs for findings. It writes and prints nothing.
package fix

import (
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Confidence is how far a choice can be trusted.
type Confidence int

// The degrees of confidence.
const (
	// LastResort gives the reference up rather than repairs it.
	LastResort Confidence = iota
	Plausible
	// Confident is the one repair that the evidence points to.
	Confident
)

// Choice is one way to deal with a finding.
type Choice struct {
	// Title says what it does, and Evidence why that may be right.
	Title, Evidence string
	Confidence      Confidence
	// Edits are in order and do not overlap.
	Edits []source.Edit

	// move is set if the edits only move some lines.
	move *rebinding.CommentMove
}

// Fixer serves one run over the findings of one check.
type Fixer struct {
	workspace *project.Workspace
	result    *check.Result
	findings  []*check.Finding
	backends  []attach.Backend
	checker   *check.Checker
	resolver  *resolve.Resolver
	tracer    *lineage.Tracer

	// Protected counts the findings that were passed over because they are in a numbered document or a generated file.
	Protected int
	// Failures holds the files that could not be read, and a history that could not.
	Failures []error
}

// New returns a fixer.
func New(workspace *project.Workspace, result *check.Result, backends []attach.Backend) *Fixer {
	return &Fixer{
		workspace: workspace, result: result, findings: result.Findings, backends: backends,
		checker:  check.New(workspace, check.Options{Backends: backends, KeepReferences: true, Bind: check.BindAll}),
		resolver: resolve.New(workspace, backends), tracer: lineage.New(workspace),
	}
}

// repairable are the rules that --fix acts on.
var repairable = []rule.ID{
	rule.MissingDocument, rule.MissingAnchor, rule.MissingFile, rule.MissingCommit, rule.MissingIssue,
	rule.Superseded, rule.Tombstoned, rule.Retired, rule.Orphaned, rule.Repointed, rule.Displaced, rule.Rebound,
}

// needsHistory is true of the findings that a check of one file does not make.
func needsHistory(found *check.Finding) bool {
	return found.Rule == rule.Repointed || found.Rule == rule.Displaced || found.Rule == rule.Rebound
}

// A string is the program's data, and is not ours to change.
func isRepairable(found *check.Finding) bool {
	return slices.Contains(repairable, found.Rule) && found.Attachment != attach.InString
}
