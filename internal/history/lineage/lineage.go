// Package lineage asks git's history what became of a file, a document or a section.
//
// What it finds is only ever evidence for a proposal. So where git cannot answer (outside a
// repository, before the first commit, past the edge of a shallow clone) it finds nothing.
// Any other failure of git is kept for Err.
package lineage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// Tracer reads the history of HEAD, and takes the working tree for one more commit after it.
type Tracer struct {
	workspace *project.Workspace
	// uncommitted holds the files that the working tree has moved or deleted.
	uncommitted func() moves
	// log holds the latest commits but for merges, and wholeLog every commit.
	log, wholeLog func() *log
	markdownFiles func() []string
	// headBlobs holds every file of HEAD, for work that asks about them all.
	headBlobs func() map[string]git.ObjectID
	failure   atomic.Pointer[error]

	claims       memo.Map[*corpus.Series, map[string][]string]
	indexes      memo.Map[*corpus.Series, seriesIndex]
	loggedClaims memo.Map[*corpus.Series, map[string][]string]
	holders      memo.Map[*corpus.Document, []string]
	held         memo.Map[commitFile, bool]
	tags         memo.Map[version, taggedLines]
	diffs        memo.Map[[2]version, linediff.Diff]
	histories    memo.Map[string, []git.FileChange]
	pages        memo.Map[git.ObjectID, *markdown.Index]
	alignments   memo.Map[step, *alignment]
	losses       memo.Map[[2]string, *LostAnchor]
	transfers    memo.Map[[2]string, []Transfer]
	renames      memo.Map[git.ObjectID, moves]
}

// New returns a tracer.
func New(workspace *project.Workspace) *Tracer {
	t := &Tracer{workspace: workspace}
	t.uncommitted = sync.OnceValue(func() moves { return movesOf(t.findUncommitted()) })
	t.log = sync.OnceValue(func() *log {
		return t.readLog(func(w *git.WorkTree) ([]git.FileChange, error) { return w.Changes(maxCommits) })
	})
	t.wholeLog = sync.OnceValue(func() *log { return t.readLog((*git.WorkTree).AllChanges) })
	t.headBlobs = sync.OnceValue(t.listHead)
	t.markdownFiles = sync.OnceValue(t.listMarkdown)
	return t
}

// Err is set once git has failed to give a part of the history, as a partial clone does. Any answer may then lack evidence.
func (t *Tracer) Err() error {
	if failure := t.failure.Load(); failure != nil {
		return fmt.Errorf("cannot read the history: %w", *failure)
	}
	return nil
}

// note keeps the first failure. There is no history to fail on before the first commit, nor if ".git" is no repository.
func (t *Tracer) note(err error) {
	if failure, ok := errors.AsType[*git.Error](err); ok && strings.HasPrefix(failure.Message, "not a git repository") {
		return
	}
	if err != nil && t.Err() == nil && !t.workspace.Git.IsUnborn() {
		t.failure.CompareAndSwap(nil, &err)
	}
}

// IsComplete is false outside git and in a shallow clone, where finding nothing proves nothing.
func (t *Tracer) IsComplete() bool {
	if t.workspace.Git == nil {
		return false
	}
	shallow, err := t.workspace.Git.IsShallow()
	return err == nil && !shallow
}

// When says where a change was made. The empty commit is the working tree.
func When(commit git.ObjectID) string {
	if commit == "" {
		return "in the working tree"
	}
	return "in commit " + commit.Short()
}

func (t *Tracer) findUncommitted() (changes []git.FileChange) {
	if t.workspace.Git == nil {
		return nil
	}
	head, err := snapshot.Open(t.workspace.Repository, "HEAD")
	if err != nil {
		t.note(err)
		return nil
	}
	missing := slices.DeleteFunc(slices.Clone(head.Files), t.workspace.Has)
	if len(missing) == 0 {
		return nil
	}
	files, err := t.workspace.Git.Files(".")
	added := slices.DeleteFunc(slices.Clone(files), head.HasFile)
	newNames := map[string]string{}
	for to, from := range head.Renames(t.workspace.Repository, added) {
		newNames[from] = to
	}
	t.note(cmp.Or(err, head.Err()))
	for _, name := range missing {
		changes = append(changes, git.FileChange{From: name, To: newNames[name], Before: git.ObjectID("HEAD:" + name)})
	}
	return changes
}

// departuresFrom lists the times that a file left this name, newest first.
func (t *Tracer) departuresFrom(name string) (departures []git.FileChange) {
	if change, ok := t.uncommitted().byFrom[name]; ok {
		departures = append(departures, change)
	}
	for _, i := range t.log().byPath[name] {
		if change := t.log().changes[i]; change.To == "" {
			departures = append(departures, change)
		}
	}
	return departures
}

// maxSteps bounds how many versions, or how many moves, of one file are read.
const maxSteps = 200

// changes lists the changes to a file, newest first. The first leads from HEAD to the working tree.
func (t *Tracer) changes(name string) []git.FileChange {
	if t.workspace.Git == nil {
		return nil
	}
	return t.histories.Get(name, func() []git.FileChange {
		latest, moved := t.uncommitted().byTo[name]
		if !moved {
			latest = git.FileChange{From: name, To: name, Before: t.blobAt("HEAD", name)}
		}
		return slices.Insert(t.committedChanges(latest.From), 0, latest)
	})
}

// history is those of a file's changes that replaced a text.
func (t *Tracer) history(name string) []git.FileChange {
	return slices.DeleteFunc(slices.Clone(t.changes(name)), func(change git.FileChange) bool { return change.Before == "" })
}

// FormerNames lists the names that a file has had, the latest first.
func (t *Tracer) FormerNames(name string) (names []string) {
	for _, change := range t.history(name) {
		if change.To != "" && change.From != change.To {
			names = append(names, change.From)
		}
	}
	return names
}

// blobAt is empty if the commit has no such file.
func (t *Tracer) blobAt(commit git.ObjectID, name string) git.ObjectID {
	object, err := t.workspace.Git.File(commit, name)
	if !errors.Is(err, git.ErrMissing) {
		t.note(err)
	}
	return object.ID
}

// read returns an empty file if git does not have the blob.
func (t *Tracer) read(name string, blob git.ObjectID) *source.File {
	object, err := t.workspace.Git.Objects.Get(blob)
	t.note(err)
	return source.Decode(name, object.Content)
}

func (t *Tracer) page(blob git.ObjectID) *markdown.Index {
	return t.pages.Get(blob, func() *markdown.Index { return markdown.Parse(t.read("", blob).Text) })
}
