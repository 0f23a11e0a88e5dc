package lineage

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/text/linediff"
)

// commitOfLine returns the commit that wrote a line of the working tree, and false if it is not committed.
// Git's own blame would run the repository's filters.
func (t *Tracer) commitOfLine(name string, line int) (git.ObjectID, bool) {
	now := version{name: name}
	written := t.tagged(now).byLine[line]
	for _, change := range t.changes(name) {
		if !t.mayAdd(name, change, written) {
			continue
		}
		before, after := version{name, change.Before}, version{name, change.After}
		lineThen := t.diff(after, now).OldLine(line)
		if lineThen == 0 { // it is from a side branch
			continue
		}
		if change.Before == "" || t.diff(before, after).Changed(lineThen) {
			return change.Commit, change.Commit != ""
		}
	}
	return "", false
}

// mayAdd reports whether a change left a file with more copies of a line. Counting spares the
// diff of most changes, and passes over one that only moved or indented the line.
func (t *Tracer) mayAdd(name string, change git.FileChange, written string) bool {
	if change.Commit != "" && change.After == "" {
		return false
	}
	return change.Before == "" || t.tagged(version{name, change.After}).counts[written] > t.tagged(version{name, change.Before}).counts[written]
}

// version is one text of a file. With no blob it is the working tree's.
type version struct {
	name string
	blob git.ObjectID
}

func (t *Tracer) diff(before, after version) linediff.Diff {
	return t.diffs.Get([2]version{before, after}, func() linediff.Diff { return linediff.Compare(t.text(before), t.text(after)) })
}

// taggedLines holds the lines of a text that may start an annotation, without their indent.
type taggedLines struct {
	byLine map[int]string
	counts map[string]int
}

func (t *Tracer) tagged(of version) taggedLines {
	return t.tags.Get(of, func() taggedLines {
		tagged, number := taggedLines{map[int]string{}, map[string]int{}}, 0
		for line := range bytes.Lines(t.text(of)) {
			number++
			if bytes.IndexByte(line, annotation.Tag[0]) >= 0 {
				written := string(bytes.TrimSpace(line))
				tagged.byLine[number] = written
				tagged.counts[written]++
			}
		}
		return tagged
	})
}

func (t *Tracer) text(of version) []byte {
	if of.blob != "" {
		return t.read(of.name, of.blob).Text
	}
	now, _ := t.workspace.Library.Text(of.name) // the check has read it
	return now
}
