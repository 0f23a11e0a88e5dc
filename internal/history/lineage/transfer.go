package lineage

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

// Transfer is a place in another page that has the words of a lost anchor.
type Transfer struct {
	Path, Anchor string
	// Sure is set if the words came there as they went from the page, and are too many to be alike by chance.
	Sure bool
}

// Transfers looks in every other page for the passage of an anchor that a page has lost.
func (t *Tracer) Transfers(page *corpus.Page, name string) []Transfer {
	return t.transfers.Get([2]string{page.Path, name}, func() (transfers []Transfer) {
		lost := t.LostAnchor(page, name)
		if lost == nil || lost.Match == SameWords {
			return nil
		}
		anchor, _ := lost.page.Anchor(name)
		sought := transferSearch{t, anchor, passageOf(lost.page, anchor), lost.Commit}
		telling := sought.passage.words.longest()
		for _, other := range t.markdownFiles() {
			text, err := t.workspace.Library.Text(other)
			if err != nil || other == page.Path || !holdsSome(text, telling) {
				continue
			}
			if transfer, ok := sought.in(other); ok {
				transfers = append(transfers, transfer)
			}
		}
		return transfers
	})
}

func (t *Tracer) listMarkdown() []string {
	files, err := t.workspace.Git.Files(".")
	t.note(err)
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool { return source.KindOf(name) != source.Markdown })
}

// longest returns a few words, less their first letters, which may be capitals. A page with under a third of them is not worth a parse.
func (w wordSet) longest() (words [][]byte) {
	sorted := slices.SortedFunc(maps.Keys(w), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, word := range sorted[:min(len(sorted), 9)] {
		words = append(words, []byte(string([]rune(word)[1:])))
	}
	return words
}

func holdsSome(text []byte, words [][]byte) bool {
	held := 0
	for _, word := range words {
		if bytes.Contains(text, word) {
			held++
		}
	}
	return held > 0 && 3*held >= len(words)
}

// transferSearch is a passage, and the commit in which it left its page.
type transferSearch struct {
	*Tracer
	anchor  markdown.Anchor
	passage passage
	commit  git.ObjectID
}

// in compares a page as that commit left it, since the passage may have been rewritten or renamed there since.
func (s transferSearch) in(name string) (Transfer, bool) {
	page, err := s.workspace.Library.Page(name)
	if err != nil { // it cannot be cited either
		return Transfer{}, false
	}
	changes := s.changes(name)
	at := slices.IndexFunc(changes, func(change git.FileChange) bool { return change.Commit == s.commit })
	then := page.Index
	if at >= 0 && changes[at].After != "" {
		then = s.page(changes[at].After)
	}
	found := s.bestIn(then)
	if found.match != SameWords {
		return Transfer{}, false
	}
	if _, kept := page.Anchor(found.name); !kept {
		renamed := s.LostAnchor(page, found.name)
		if renamed == nil || renamed.Match != SameWords {
			return Transfer{}, false
		}
		found.name = renamed.Replacement
	}
	const fewest, mostly = 5, 0.75
	arrived := at >= 0 && (changes[at].Before == "" || s.bestIn(s.page(changes[at].Before)).match != SameWords)
	isTelling := len(s.passage.words) >= fewest && found.score >= mostly
	return Transfer{name, found.name, arrived && isTelling}, true
}

// bestIn returns the anchor over most of the same words. Of two alike, that with the same name wins.
func (s transferSearch) bestIn(page *markdown.Index) (best replacement) {
	for _, other := range page.Anchors {
		if !corpus.IsOffered(other) {
			continue
		}
		next := replacement{other.Name, SameWords, passageOf(page, other).words.likeness(s.passage.words)}
		if next.score < alike {
			continue
		}
		if other.Name == s.anchor.Name {
			next.score += 0.2
		}
		// A page's title stands over the words of its only section too.
		if next.compare(best) >= 0 {
			best = next
		}
	}
	return best
}
