// Package skills lints skill trees: folders with a SKILL.md and references/*.md that cite each other's headings.
package skills

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/check"
)

// Class is the kind of an entry in a verdict.
type Class string

// The classes. Dangling and BareOutput are violations, and the rest warnings.
const (
	Dangling          Class = "a"
	DanglingDemoted   Class = "a-demoted"
	MirrorDrift       Class = "b"
	BareNumber        Class = "c"
	UnlistedSite      Class = "d"
	BareOutput        Class = "e"
	BareOutputDemoted Class = "e-demoted"
	ScopeNarrowed     Class = "scope-narrowed"
	StaleManifest     Class = "stale-manifest"
	JudgmentFailed    Class = "judgment-failed"
)

// Entry is a finding with a class. The Suggestion of a dangling reference is the heading or label most like it.
type Entry struct {
	Class Class
	check.Finding
}

// Checked counts what a run looked at.
type Checked struct {
	Roots          int `json:"roots"`
	Files          int `json:"files"`
	RefsExtracted  int `json:"refs_extracted"`
	RefsUnresolved int `json:"refs_unresolved"`
	ManifestPairs  int `json:"manifest_pairs"`
	StepCandidates int `json:"step_candidates"`
	OutputLiterals int `json:"output_literals"`
}

// BundleCopy is how the roots compare with their copies in the bundle.
type BundleCopy string

// The results of the comparison.
const (
	BundleIdentical BundleCopy = "identical"
	BundleDrift     BundleCopy = "drift"
	BundleSkipped   BundleCopy = "skipped"
)

// Root is what a verdict says of one tree as a whole.
type Root struct {
	Dir string
	// Numbered is false where the classes about numbered phases do not apply.
	Numbered bool
	// Drift is the first file that differs from its copy in the bundle, if any does.
	Drift string
}

// Verdict is the result of a run. Its entries are sorted by class and place.
type Verdict struct {
	Roots                []Root
	Violations, Warnings []Entry
	Checked              Checked
	BundleCopy           BundleCopy
	// HasBase is false when there was no commit to find changed lines by.
	HasBase bool
}

func (v *Verdict) add(entries ...Entry) {
	for _, entry := range entries {
		if entry.Class == Dangling || entry.Class == BareOutput {
			v.Violations = append(v.Violations, entry)
		} else {
			v.Warnings = append(v.Warnings, entry)
		}
	}
}

func (v *Verdict) sort() {
	for _, entries := range [][]Entry{v.Violations, v.Warnings} {
		slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Class, b.Class), a.Compare(b.Place)) })
	}
}

// DriftDetail describes the drift in one line.
func (r Root) DriftDetail() string {
	return "bundle copy drift detected in " + r.Dir + ", first at " + r.Drift
}

// WireEntry is an entry as JSON has it.
type WireEntry struct {
	Class   Class  `json:"class"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Detail  string `json:"detail"`
	Nearest string `json:"nearest,omitempty"`
}

// Wire returns entries for JSON. It never returns nil.
func Wire(entries []Entry) []WireEntry {
	wire := make([]WireEntry, len(entries))
	for i, entry := range entries {
		wire[i] = WireEntry{entry.Class, entry.File, entry.Line, entry.Message, entry.Suggestion}
	}
	return wire
}
