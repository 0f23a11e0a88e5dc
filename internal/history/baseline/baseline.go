// Package baseline narrows a check to what the working tree introduces against a commit,
// and applies the rules that compare the two.
package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// Narrowing is what a narrowed result leaves unsaid.
type Narrowing struct {
	// Old counts the findings that were dropped because the base has them too.
	Old int
	// BadConfig is set if the base's configuration cannot be used. Its findings are then unknown, and none is dropped.
	BadConfig error
}

// Scan checks some files, and the documents of their projects.
type Scan func(names []string) (*check.Result, error)

// Narrow drops from a result, which must hold its references, the findings that the base has too,
// and adds those of the rules that compare. The base is read only where that can change the answer.
func Narrow(result *check.Result, working *project.Workspace, base *snapshot.Snapshot, backends []attach.Backend, scanBase Scan) Narrowing {
	c := &comparison{working: working, base: base, backends: backends, scanBase: scanBase, resolver: resolve.New(base.Workspace, backends), tracer: lineage.New(working)}
	c.baseIsHead = sync.OnceValue(func() bool {
		head, _ := working.Git.Objects.Read("HEAD") // if it cannot be read, the history says so
		return head.ID == base.Commit
	})
	c.citing = check.ByFile(result.References)
	added := addedFiles(result, base)
	c.formerNames = base.Renames(working.Repository, added)
	// Every worker would soon wait for the log, so they read files meanwhile.
	var logging sync.WaitGroup
	if slices.ContainsFunc(added, c.needsLog) {
		logging.Go(c.tracer.ReadLog)
	}
	names := slices.Collect(maps.Keys(c.citing))
	parallel.Map(names, c.pairOf)

	var narrowing Narrowing
	var introduced []*check.Finding
	var matching sync.WaitGroup
	matching.Go(func() { introduced, narrowing.BadConfig = c.introduced(result.Findings) })
	drifts := parallel.Map(names, func(name string) []*check.Finding { return c.drift(name, c.citing[name]) })
	matching.Wait()
	logging.Wait()

	narrowing.Old = len(result.Findings) - len(introduced)
	result.Findings = slices.Concat(introduced, slices.Concat(drifts...))
	result.Unreadable = append(result.Unreadable, c.unreadable...)
	if err := c.tracer.Err(); err != nil {
		result.Unreadable = append(result.Unreadable, err)
	}
	recount(result)
	result.Finish()
	return narrowing
}

type comparison struct {
	working  *project.Workspace
	base     *snapshot.Snapshot
	backends []attach.Backend
	scanBase Scan
	// resolver follows references in the base.
	resolver   *resolve.Resolver
	tracer     *lineage.Tracer
	baseIsHead func() bool
	// citing holds the working tree's references, by file.
	citing map[string][]*check.Reference
	// formerNames holds the files that were renamed, by their names now.
	formerNames map[string]string

	pairs     memo.Map[string, *filePair]
	sameFiles memo.Map[string, bool]
	sections  memo.Map[sectionPair, bool]

	mu         sync.Mutex
	unreadable []error
}

// addedFiles lists the files with a reference or a finding that the base lacks.
func addedFiles(result *check.Result, base *snapshot.Snapshot) []string {
	names := map[string]bool{}
	for _, reference := range result.References {
		names[reference.Place.File] = true
	}
	for _, found := range result.Findings {
		names[found.File] = true
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(names)), base.HasFile)
}

func (c *comparison) formerName(name string) string { return cmp.Or(c.formerNames[name], name) }

// filePair is a file as it is and as it was. Old is nil if the file is new.
type filePair struct {
	old, now []byte
	former   string
	changed  bool
	diff     func() linediff.Diff
}

// oldLine returns the line of the base that one of the working tree was, or 0 if it has changed.
func (file *filePair) oldLine(line int) int {
	if !file.changed {
		return line
	}
	return file.diff().OldLine(line)
}

func (c *comparison) pairOf(name string) *filePair {
	return c.pairs.Get(name, func() *filePair {
		file := &filePair{former: c.formerName(name), changed: true}
		file.diff = sync.OnceValue(func() linediff.Diff { return linediff.Compare(file.old, file.now) })
		now, err := c.working.Read(name)
		if err != nil { // the check has named it, if it matters
			return file
		}
		file.now = now.Text
		if c.base.Holds(file.former, now) {
			file.old, file.changed = file.now, false
		} else {
			file.old = c.oldText(file.former)
		}
		return file
	})
}

// isSame reports whether a name is the same text on both sides, or text on neither.
func (c *comparison) isSame(name string) bool {
	return c.sameFiles.Get(name, func() bool {
		now, err := c.working.Read(name)
		if err != nil { // the check has named it, if it matters
			return !repo.IsAbsent(err)
		}
		return c.base.Holds(name, now)
	})
}

// oldText is nil for a file that the base lacks.
func (c *comparison) oldText(name string) []byte {
	text, err := c.base.Library.Text(name)
	if repo.IsFailure(err) && c.base.HasFile(name) {
		c.failed(err)
	}
	return text
}

// failed notes that a part of the base could not be read.
func (c *comparison) failed(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unreadable = append(c.unreadable, fmt.Errorf("at the base, %s: %w", c.base.Commit.Short(), err))
}

// projectOf returns nil on a bad configuration, which a check of that side reports.
func projectOf(workspace *project.Workspace, name string) *project.Project {
	in, _ := workspace.ProjectOf(name)
	return in
}

// recount counts each reference at the worst of the findings that are left.
func recount(result *check.Result) {
	worst := map[source.Place]rule.Severity{}
	for _, found := range result.Findings {
		worst[found.Place] = max(worst[found.Place], found.Severity)
	}
	clear(result.Counts[:])
	result.Unchecked = 0
	for _, reference := range result.References {
		reference.Worst = worst[reference.Place]
		result.Count(reference)
	}
}
