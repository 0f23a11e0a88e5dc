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
	written := t.tagged(name, workingTree).byLine[line]
	for _, change := range t.changes(name) {
		// Counting spares the diff of most changes, and passes over one that only moved or indented the line.
		isDeletion := change.Commit != "" && change.After == ""
		if isDeletion || change.Before != "" && t.tagged(name, change.After).counts[written] <= t.tagged(name, change.Before).counts[written] {
			continue
		}
		after := line
		if change.Commit != "" {
			var kept bool
			after, kept = t.diff(name, change.After, workingTree).OldLines(line).Kept()
			if !kept { // it is from a side branch
				continue
			}
		}
		if change.Before == "" || t.diff(name, change.Before, change.After).Changed(after) {
			return change.Commit, change.Commit != ""
		}
	}
	return "", false
}

// workingTree stands for the text that a file has now.
const workingTree git.ObjectID = ""

type versionPair struct {
	name          string
	before, after git.ObjectID
}

func (t *Tracer) diff(name string, before, after git.ObjectID) linediff.Diff {
	return t.diffs.Get(versionPair{name, before, after}, func() linediff.Diff {
		return linediff.Compare(t.text(name, before), t.text(name, after))
	})
}

// taggedLines holds the lines of a text that may start an annotation, without their indent.
type taggedLines struct {
	byLine map[int]string
	counts map[string]int
}

func (t *Tracer) tagged(name string, version git.ObjectID) taggedLines {
	return t.tags.Get(versionPair{name: name, after: version}, func() taggedLines {
		tagged, number := taggedLines{map[int]string{}, map[string]int{}}, 0
		for line := range bytes.Lines(t.text(name, version)) {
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

func (t *Tracer) text(name string, version git.ObjectID) []byte {
	if version != workingTree {
		return t.read(name, version).Text
	}
	now, _ := t.workspace.Library.Text(name) // the check has read it
	return now
}
