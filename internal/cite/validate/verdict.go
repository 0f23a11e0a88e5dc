// Package validate validates lists of references that are given as data, each with its class.
package validate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Class is the kind of thing that a reference names.
type Class string

// The classes.
const (
	FilePath      Class = "file_path"
	CommitSHA     Class = "commit_sha"
	IssueID       Class = "bd_id"
	ADRAnchor     Class = "adr_anchor"
	MemoryBinding Class = "memory_binding"
)

var classes = []Class{FilePath, CommitSHA, IssueID, ADRAnchor, MemoryBinding}

// Query is one reference to validate. The schema is that of the MCP tool.
type Query struct {
	Class  Class  `json:"kind" jsonschema:"file_path, commit_sha, bd_id or adr_anchor"`
	Target string `json:"target" jsonschema:"such as src/auth.go, 8ef71e7, app-12 or ADR-017 §2.4"`
}

// Pair reads two comma-separated lists whose items go together by position.
func Pair(refs, classNames string) ([]Query, error) {
	if strings.TrimSpace(refs) == "" {
		return nil, errors.New("--refs is required and must not be empty")
	}
	if strings.TrimSpace(classNames) == "" {
		return nil, errors.New("--classes is required and must not be empty")
	}
	targets, names := strings.Split(refs, ","), strings.Split(classNames, ",")
	if len(targets) != len(names) {
		// Callers match this line, so its wording is fixed.
		return nil, fmt.Errorf("--refs (n=%d) and --classes (n=%d) must be same length (positional pairing per Q4-a)", len(targets), len(names))
	}
	paired := make([]Query, len(targets))
	for i := range paired {
		paired[i] = Query{Class(strings.TrimSpace(names[i])), strings.TrimSpace(targets[i])}
		if !slices.Contains(classes, paired[i].Class) {
			return nil, fmt.Errorf("unknown class %q; use one of %v", paired[i].Class, classes)
		}
	}
	return paired, nil
}

// Validity is the status of one reference. AMBIGUOUS and ACTIVE_PENDING_CODIFICATION are reserved, and never given.
type Validity string

// The statuses.
const (
	Resolved Validity = "RESOLVED"
	Stale    Validity = "STALE"
	NotFound Validity = "NOT_FOUND"
)

// Evidence is what a status rests on.
type Evidence struct {
	// PathExists and AbsPath describe the file that a path, an ADR or a memory leads to.
	PathExists *bool  `json:"path_exists,omitzero"`
	AbsPath    string `json:"abs_path,omitempty"`
	// Section is the title of the ADR's section.
	Section string `json:"section,omitempty"`
	Commit  string `json:"commit,omitempty"`
	// IssueState is open or closed.
	IssueState string `json:"issue_state,omitempty"`
	// Cause says why a reference is not plainly resolved.
	Cause string `json:"cause,omitempty"`
	// Unchecked is set when the answer could not be known.
	Unchecked bool `json:"unchecked,omitzero"`
}

// Answer is a reference and what became of it.
type Answer struct {
	Query
	Status   Validity `json:"status"`
	Evidence Evidence `json:"evidence"`
}

// Halt is an answer that a caller must act on.
type Halt struct {
	Class    string `json:"halt_class"`
	Severity string `json:"severity"`
	Detail   string `json:"detail"`
}

// Verdict is the whole answer. It never stops at the first failure.
type Verdict struct {
	Valid      bool     `json:"valid"`
	Resolved   []Answer `json:"resolved"`
	Violations []Halt   `json:"violations"`
	Warnings   []Halt   `json:"warnings"`
}

func newVerdict(answers []Answer) Verdict {
	verdict := Verdict{Resolved: answers, Violations: []Halt{}, Warnings: []Halt{}}
	for _, answer := range answers {
		detail := fmt.Sprintf("%s '%s' status=%s", answer.Class, answer.Target, answer.Status)
		switch answer.Status {
		case Stale:
			verdict.Warnings = append(verdict.Warnings, Halt{"halt-bd-id-stale", "warn", detail})
		case NotFound:
			verdict.Violations = append(verdict.Violations, Halt{"halt-anchor-resolution-failure", "block", detail})
		case Resolved:
		}
	}
	verdict.Valid = len(verdict.Violations) == 0
	return verdict
}
