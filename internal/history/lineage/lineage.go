// Package lineage asks git's history what became of a file, a document or a section.
//
// What it finds is only ever evidence for a proposal. So where git cannot answer (outside a
// repository, before the first commit, past the edge of a shallow clone) it finds nothing.
package lineage

import (
	"iter"
	"slices"
	"sync"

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
	objects   *git.Objects
	// uncommitted holds the files that the working tree has moved or deleted.
	uncommitted func() moves
	log         func() *log

	claims        memo.Map[string, map[string][]string]
	titles, slugs memo.Map[*corpus.Series, map[string][]*corpus.Document]
	shared        memo.Map[*corpus.Document, bool]
	tags          memo.Map[versionPair, taggedLines]
	diffs         memo.Map[versionPair, linediff.Diff]
	histories     memo.Map[string, []git.FileChange]
	pages         memo.Map[git.ObjectID, *markdown.Index]
	alignments    memo.Map[step, *alignment]
}

// New returns a tracer.
func New(workspace *project.Workspace) *Tracer {
	t := &Tracer{workspace: workspace}
	if workspace.Git != nil {
		t.objects = workspace.Git.Objects
	}
	t.uncommitted = sync.OnceValue(func() moves { return movesOf(t.findUncommitted()) })
	t.log = sync.OnceValue(func() *log { return readLog(workspace.Git) })
	return t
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
	if t.objects == nil {
		return nil
	}
	head, err := snapshot.Open(t.workspace.Repository, "HEAD")
	if err != nil {
		return nil
	}
	for _, name := range head.Files {
		if !t.workspace.Has(name) {
			changes = append(changes, git.FileChange{From: name, Before: git.ObjectID("HEAD:" + name)})
		}
	}
	if len(changes) == 0 {
		return nil
	}
	files, _ := t.workspace.Git.Files(".")
	newNames := map[string]string{}
	for _, rename := range head.Renames(t.workspace.Repository, slices.DeleteFunc(files, head.HasFile)) {
		newNames[rename.From] = rename.To
	}
	for i := range changes {
		changes[i].To = newNames[changes[i].From]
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
	if t.objects == nil {
		return nil
	}
	return t.histories.Get(name, func() []git.FileChange {
		latest, moved := t.uncommitted().byTo[name]
		if !moved {
			latest = git.FileChange{From: name, To: name, Before: git.ObjectID("HEAD:" + name)}
		}
		return slices.Insert(t.log().follow(latest.From), 0, latest)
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

// Versions yields the former texts of a file, newest first, each with the commit that replaced it.
func (t *Tracer) Versions(name string) iter.Seq2[*source.File, git.ObjectID] {
	return func(yield func(*source.File, git.ObjectID) bool) {
		for _, earlier := range t.history(name) {
			if !yield(t.read(name, earlier.Before), earlier.Commit) {
				return
			}
		}
	}
}

// read returns an empty file if git does not have the blob.
func (t *Tracer) read(name string, blob git.ObjectID) *source.File {
	object, _ := t.objects.Read(string(blob))
	return source.Decode(name, object.Content)
}

func (t *Tracer) page(blob git.ObjectID) *markdown.Index {
	return t.pages.Get(blob, func() *markdown.Index { return markdown.Parse(t.read("", blob).Text) })
}
