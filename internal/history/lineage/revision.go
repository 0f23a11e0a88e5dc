package lineage

import (
	"slices"
	"strconv"

	"github.com/refcheck/ref-check/internal/git"
)

// Revision is a file as one commit left it.
type Revision struct {
	Name string
	Blob git.ObjectID
	// Age is greater for a revision than for any that was made from it.
	Age int
}

// Committed returns what HEAD has of a file of the working tree, which may have been renamed since.
func (t *Tracer) Committed(name string) []Revision {
	if t.workspace.Git == nil {
		return nil
	}
	if latest, moved := t.uncommitted().byTo[name]; moved {
		name = latest.From
	}
	return t.revisionOf(name, t.headBlobs()[name], 0)
}

func (t *Tracer) listHead() map[string]git.ObjectID {
	entries, err := t.workspace.Git.Tree("HEAD")
	t.note(err)
	blobs := make(map[string]git.ObjectID, len(entries))
	for _, entry := range entries {
		blobs[entry.Path] = entry.ID
	}
	return blobs
}

// revisionOf finds the first change from an index on that left a file with some content. A merge that took
// one parent's file whole made no change, so this leads down the side that the content came from.
func (t *Tracer) revisionOf(name string, blob git.ObjectID, from int) []Revision {
	if blob == "" {
		return nil
	}
	l := t.wholeLog()
	at, _ := slices.BinarySearch(l.byPath[name], from)
	for _, i := range l.byPath[name][at:] {
		if l.changes[i].After == blob {
			return []Revision{{name, blob, i}}
		}
	}
	return nil
}

// Parents returns the commit that made a revision, and what it was made from: none for a new file, and several for a merge.
func (t *Tracer) Parents(of Revision) (commit git.ObjectID, parents []Revision) {
	l := t.wholeLog()
	commit = l.changes[of.Age].Commit
	end := of.Age + 1
	for end < len(l.changes) && l.changes[end].Commit == commit && l.changes[end].To == of.Name {
		end++
	}
	sides := l.changes[of.Age:end]
	for i, side := range sides {
		switch {
		case side.Before != "":
			parents = append(parents, t.revisionOf(side.From, side.Before, end)...)
		case len(sides) == 1:
			rename := t.renamesAmong(l, commit).byTo[of.Name]
			parents = t.revisionOf(rename.From, rename.Before, end)
		default:
			parents = append(parents, t.underFormerName(of.Name, commit+git.ObjectID("^"+strconv.Itoa(i+1)), end)...)
		}
	}
	return commit, parents
}

// underFormerName looks for a file on one side of a merge, when the other side renamed it.
func (t *Tracer) underFormerName(name string, parent git.ObjectID, from int) []Revision {
	l := t.wholeLog()
	for _, i := range l.byPath[name] {
		if i < from || l.changes[i].From != "" {
			continue
		}
		if rename, ok := t.renamesAmong(l, l.changes[i].Commit).byTo[name]; ok {
			return t.revisionOf(rename.From, t.blobAt(parent, rename.From), from)
		}
	}
	return nil
}

// Text is empty if git does not have the revision.
func (t *Tracer) Text(of Revision) []byte {
	// Most files are as HEAD has them, and the disk answers sooner than git.
	if of.Blob == t.headBlobs()[of.Name] {
		if file, err := t.workspace.Read(of.Name); err == nil && of.Blob.Names(file.Text) {
			return file.Text
		}
	}
	return t.read(of.Name, of.Blob).Text
}
