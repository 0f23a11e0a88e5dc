package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Finding is one thing wrong in one place. Results share it, so it does not change once it is in one.
type Finding struct {
	Rule     rule.ID       `json:"rule"`
	Severity rule.Severity `json:"severity"`
	source.Place
	Message string `json:"message"`
	// Subject tells apart the findings of one rule about a file as a whole, where the message may change and the fault stay.
	Subject string `json:"-"`
	// Advice is true of many findings at once.
	Advice string `json:"-"`
	// Target is empty for a finding that is not about a reference.
	Target string `json:"target,omitempty"`
	Anchor string `json:"anchor,omitempty"`
	// Suggestion is the target that was probably meant.
	Suggestion string `json:"suggestion,omitempty"`
	// Anchors are those of the target that are nearest to a missing one, out of AnchorCount.
	Anchors     []string          `json:"anchors,omitempty"`
	AnchorCount int               `json:"anchorCount,omitzero"`
	Attachment  attach.Attachment `json:"attachment,omitempty"`
	Construct   *attach.Construct `json:"construct"`
	// Cause and Intended, the construct that it was probably meant for, describe an orphan. A displaced annotation has Intended too.
	Cause    attach.Cause      `json:"cause,omitempty"`
	Intended *attach.Construct `json:"intended,omitempty"`
	// Former is the construct that the annotation was on, as it was then, and Commit the one that parted them. History alone knows these.
	Former        *attach.Construct `json:"former,omitempty"`
	Commit        git.ObjectID      `json:"commit,omitempty"`
	FormerComment FormerComment     `json:"-"`
	// Typo is set when one slip of the keys explains the finding.
	Typo *Correction `json:"-"`
}

// FormerComment is the block of comments that a displaced annotation was in while it was on its construct.
type FormerComment struct {
	// Lines holds the words of each line, and Index is that of the annotation's first.
	Lines []string
	Index int
}

// Correction is what a mistyped reference should cite.
type Correction struct {
	Target annotation.Target
	Anchor string
}

// Advised returns findings as a report lists them: the first with each piece of advice has it in its message.
func Advised(findings []*Finding) []*Finding {
	advised, given := slices.Clone(findings), map[string]bool{"": true}
	for i, found := range findings {
		if !given[found.Advice] {
			given[found.Advice] = true
			advised[i] = new(*found)
			advised[i].Message += ": " + found.Advice
		}
	}
	return advised
}

// At returns a copy of the finding in another place.
func (f *Finding) At(place source.Place) *Finding {
	moved := *f
	moved.Place = place
	return &moved
}

// Cited returns the target followed by its anchor, if it has one.
func (f *Finding) Cited() string { return annotation.WithAnchor(f.Target, f.Anchor) }

// AnchorList names the sections that exist, for a finding about one that does not.
func (f *Finding) AnchorList() string {
	_, _, namesLines := annotation.Lines(f.Anchor)
	noun := "sections"
	if kind := source.KindOf(f.Target); kind == source.Go || kind == source.Code {
		noun = "symbols"
	}
	switch list := strings.Join(f.Anchors, ", "); {
	case f.Rule != rule.MissingAnchor, namesLines:
		return ""
	case f.AnchorCount == 0:
		return "it has no " + noun
	case f.AnchorCount > len(f.Anchors):
		return fmt.Sprintf("nearest of its %d %s: %s", f.AnchorCount, noun, list)
	default:
		return "its " + noun + ": " + list
	}
}

// FullMessage is the message for outputs that have room for one line and no other fields.
func (f *Finding) FullMessage() string {
	if list := f.AnchorList(); list != "" && f.Suggestion == "" {
		return f.Message + "; " + list
	}
	return f.Message
}

// SortFindings puts findings in the order of every report.
func SortFindings(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		if order := a.Compare(b.Place); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}

// AnyAtLeast reports whether some finding is as severe as threshold.
func AnyAtLeast(findings []*Finding, threshold rule.Severity) bool {
	return slices.ContainsFunc(findings, func(f *Finding) bool { return f.Severity >= threshold })
}
