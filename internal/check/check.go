// Package check runs the stages in order: files, annotations, attachment and resolution, findings.
// Every command and both Go hosts call it.
package check

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Options says how much a check works out.
type Options struct {
	Backends []attach.Backend
	// KeepReferences fills Result.References. A plain check only counts them.
	KeepReferences bool
	// Bind selects references to bind although they have no finding. It may be nil.
	Bind func(*Reference) bool
	// Floor is the lowest severity that is wanted.
	Floor rule.Severity
	// Only, if set, is the one rule that is wanted, even where a project has turned it off.
	Only rule.ID
	// DuplicatesAtCiters reports a duplicate number at each reference to it, for a host that shows nothing in Markdown.
	DuplicatesAtCiters bool
	// Progress, if set, is told of each file done. It must be safe for concurrent use.
	Progress func(done, total int)
}

// BindAll is the Options.Bind that binds every reference.
func BindAll(*Reference) bool { return true }

// Reference is an annotation and all that is known of it.
type Reference struct {
	Place source.Place
	annotation.Annotation
	resolve.Resolution
	// Binding is the zero value if the reference has no finding and Options.Bind passed it over.
	Binding attach.Binding
	// Worst is the highest severity among its findings.
	Worst rule.Severity
}

// Name returns the target and its anchor, with a number written as its document's name has it.
func (r *Reference) Name() string {
	return annotation.WithAnchor(corpus.NameOf(r.Target, r.Path), r.Anchor)
}

// ReferenceAt returns the one that starts at offset among a file's references, or nil.
func ReferenceAt(references []*Reference, offset int) *Reference {
	i, ok := slices.BinarySearchFunc(references, offset, func(r *Reference, offset int) int { return r.Span.Start - offset })
	if !ok {
		return nil
	}
	return references[i]
}

// ByFile groups references by the file that holds them, and keeps their order.
func ByFile(references []*Reference) map[string][]*Reference {
	byFile := map[string][]*Reference{}
	for _, reference := range references {
		byFile[reference.Place.File] = append(byFile[reference.Place.File], reference)
	}
	return byFile
}

// Result is the outcome of a check. Its lists are sorted.
type Result struct {
	References []*Reference
	Findings   []*Finding
	// Counts holds the number of references at each worst severity; those at Off are clean.
	Counts [rule.Broken + 1]int
	// Unchecked counts the references, such as URLs, that have no finding but were not followed. Counts leaves them out.
	Unchecked int
	// FilesRead counts text files, and FilesCiting those among them with a reference.
	FilesRead, FilesCiting int
	// Skipped holds the folders that were passed over by name although git does not ignore them.
	Skipped []string
	// Unreadable holds what could not be read, so the result may be incomplete.
	Unreadable []error
	// Projects are those that the files read belong to, in order of their roots.
	Projects []*project.Project
}

// Count adds a reference to the totals.
func (r *Result) Count(reference *Reference) {
	if reference.Worst == rule.Off && reference.Status == resolve.Unchecked {
		r.Unchecked++
		return
	}
	r.Counts[reference.Worst]++
}

// Total returns the number of references.
func (r *Result) Total() int {
	total := r.Unchecked
	for _, count := range r.Counts {
		total += count
	}
	return total
}

// Add merges other results into r, which then needs Finish.
func (r *Result) Add(others ...*Result) {
	for _, other := range others {
		r.References = append(r.References, other.References...)
		r.Findings = append(r.Findings, other.Findings...)
		r.Unreadable = append(r.Unreadable, other.Unreadable...)
		r.Unchecked += other.Unchecked
		r.FilesRead += other.FilesRead
		r.FilesCiting += other.FilesCiting
		for severity, count := range other.Counts {
			r.Counts[severity] += count
		}
	}
}

// Finish sorts a result and drops repeated errors.
func (r *Result) Finish() {
	SortFindings(r.Findings)
	inOrder := func(a, b *Reference) int { return a.Place.Compare(b.Place) }
	if !slices.IsSortedFunc(r.References, inOrder) {
		slices.SortStableFunc(r.References, inOrder)
	}
	slices.SortFunc(r.Unreadable, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	r.Unreadable = slices.CompactFunc(r.Unreadable, func(a, b error) bool { return a.Error() == b.Error() })
}

// Checker serves one run over one repository. It is safe for concurrent use.
type Checker struct {
	workspace *project.Workspace
	resolver  *resolve.Resolver
	options   Options
}

// New returns a checker.
func New(workspace *project.Workspace, options Options) *Checker {
	options.Floor = max(options.Floor, rule.Hint)
	return &Checker{workspace, resolve.New(workspace, options.Backends), options}
}

func (c *Checker) severity(in *project.Project, id rule.ID) rule.Severity {
	switch c.options.Only {
	case "":
		return in.Config.Severity(id)
	case id:
		return max(in.Config.Severity(id), rule.Hint)
	}
	return rule.Off
}

// Wants reports whether a project reports a rule at or above the floor.
func (c *Checker) Wants(in *project.Project, id rule.ID) bool {
	return c.severity(in, id) >= c.options.Floor
}

// add reports something that is not about a reference.
func (c *Checker) add(in *project.Project, to *Result, found *Finding) {
	if c.Wants(in, found.Rule) {
		found.Severity = c.severity(in, found.Rule)
		to.Findings = append(to.Findings, found)
	}
}

// Adopt adds another linter's finding to a result, at the severity that its file's project gives it. The result needs Finish.
func (c *Checker) Adopt(to *Result, found *Finding) error {
	in, err := c.workspace.ProjectOf(found.File)
	if err == nil {
		c.add(in, to, found)
	}
	return err
}
