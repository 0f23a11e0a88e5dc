// Package resolve follows a reference to its target. There is one resolver for each kind of target.
package resolve

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve/tracker"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// Reach is how far a reference could be followed.
type Reach string

// The degrees of reach.
const (
	Resolved Reach = "resolved"
	// Stale targets exist, but are retired or closed.
	Stale     Reach = "stale"
	NotFound  Reach = "not-found"
	Unchecked Reach = "unchecked"
)

// Resolution is where a reference leads.
type Resolution struct {
	Status Reach
	// Path is the file that was reached, even if the anchor is not in it.
	Path string
	// Document is set if that file claims a number.
	Document *corpus.Document
	// Page is set if that file is Markdown and had to be read.
	Page *corpus.Page
	// Section is the one that the anchor names or lies in.
	Section *markdown.Section
	// Symbol is the construct that the anchor names in a source file.
	Symbol *attach.Construct
	// Commit is the full name of a commit that was found.
	Commit git.ObjectID
	// Ignored is set if the target is not found only because git would leave it out of a clone.
	Ignored  bool
	Problems []Problem
	// Err is a file that could not be read, which leaves the reference unchecked.
	Err error
}

// Problem is a finding that has no place yet.
type Problem struct {
	Rule    rule.ID
	Message string
	// Advice is true of many references at once, so a report gives it only with the first.
	Advice string
	// Suggestion is the target that was probably meant. If exactly one near miss explains the
	// problem, NewPath or NewAnchor is what to write in place of that part.
	Suggestion, NewPath, NewAnchor string
	// Anchors are the nearest to a missing one, out of AnchorCount.
	Anchors     []string
	AnchorCount int
}

// Citation is a target, and the place from which it is cited.
type Citation struct {
	Project *project.Project
	// Dir is the folder of the citing file. File is that file, where it is known.
	Dir, File string
	Target    annotation.Target
	Anchor    string
}

// Name returns the target as the project writes it.
func (c Citation) Name() string { return c.Project.Spell(c.Target, "") }

// Documents returns those that a numbered target may mean.
func (c Citation) Documents() []*corpus.Document {
	return c.Project.Meant(c.Target, c.Dir)
}

// Resolver serves one run, and is safe for concurrent use.
type Resolver struct {
	workspace *project.Workspace
	backends  []attach.Backend
	local     bool
	symbols   memo.Fallible[string, symbolTable]
	trackers  memo.Map[string, *tracker.Tracker]
	names     memo.Map[string, *suggest.Index]
	sparse    memo.Map[[2]string, map[string]bool]
	inline    memo.Map[*corpus.Page, map[string]int]
}

// New returns a resolver, which looks up symbols through backends.
func New(workspace *project.Workspace, backends []attach.Backend) *Resolver {
	return &Resolver{workspace: workspace, backends: backends}
}

// Resolve follows one reference.
func (r *Resolver) Resolve(cited Citation) Resolution {
	switch cited.Target.Kind {
	case annotation.Numbered:
		return r.numbered(cited)
	case annotation.Path:
		return r.path(cited)
	case annotation.Shorthand:
		return r.shorthand(cited)
	case annotation.Commit:
		return r.commit(cited.Target)
	case annotation.Issue:
		return r.issue(cited)
	case annotation.URL:
	}
	return Resolution{Status: Unchecked}
}

func notFound(problem Problem) Resolution {
	return Resolution{Status: NotFound, Problems: []Problem{problem}}
}

// unchecked is the answer when the target's existence cannot be known here.
func unchecked(target annotation.Target, reason string) Resolution {
	message := fmt.Sprintf("%s is not checked: %s", target, reason)
	return Resolution{Status: Unchecked, Problems: []Problem{{Rule: rule.Unchecked, Message: message}}}
}

func unreadable(err error) Resolution { return Resolution{Status: Unchecked, Err: err} }

const notCheckedOut = "git tracks it but has not checked it out"
