package lineage

import (
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
)

// formerHolders lists the names under which another document has had this one's number. Most have none, and their references need no search.
func (t *Tracer) formerHolders(series *corpus.Series, now *corpus.Document) []string {
	return t.holders.Get(now, func() (holders []string) {
		for _, name := range t.committedClaims(series)[now.Target.Name] {
			if document, _ := series.Claim(name); name == now.Path && HasSlug(name) || !series.MayMean(document, now.Folder()) {
				continue
			}
			wasAnother := slices.ContainsFunc(t.log().byPath[name], func(i int) bool {
				blob := t.log().changes[i].After
				return blob != "" && t.CurrentDocument(series, name, t.page(blob)) != now
			})
			if wasAnother {
				holders = append(holders, name)
			}
		}
		return holders
	})
}

// mayBeWrittenBeside is false if no commit that holds one of some files added a line of the working tree.
func (t *Tracer) mayBeWrittenBeside(holders []string, name string, line int) bool {
	if len(holders) == 0 {
		return false
	}
	written := t.tagged(version{name: name}).byLine[line]
	return slices.ContainsFunc(t.changes(name), func(change git.FileChange) bool {
		holds := func(holder string) bool { return t.holds(change.Commit, holder) }
		return change.Commit != "" && slices.ContainsFunc(holders, holds) && t.mayAdd(name, change, written)
	})
}

type commitFile struct {
	commit git.ObjectID
	name   string
}

func (t *Tracer) holds(commit git.ObjectID, name string) bool {
	return t.held.Get(commitFile{commit, name}, func() bool { return t.blobAt(commit, name) != "" })
}
