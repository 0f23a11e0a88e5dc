package lineage

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/linediff"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

// Fate is what became of an anchor that a page once had.
type Fate struct {
	// Commit is the one that took the anchor away.
	Commit git.ObjectID
	// Heir is the anchor that now stands for the same passage, or empty if none does.
	Heir string
	Kinship
}

// Kinship is how much a passage has in common with its heir.
type Kinship int

// The kinships, from the weakest.
const (
	Unrelated Kinship = iota
	// SamePlace is a new anchor where the old one was, over other words.
	SamePlace
	// Absorbed is a section that was already there, and now holds the passage's words.
	Absorbed
	// SameWords is a new anchor over much the same words.
	SameWords
)

// FateOf traces an anchor that a page lacks, one version at a time, so that a heading which was renamed
// and later rewritten is still found. It reports false if the page never had the anchor.
func (t *Tracer) FateOf(page *corpus.Page, name string) (Fate, bool) {
	versions := t.history(page.Path)
	last := slices.IndexFunc(versions, func(earlier git.FileChange) bool {
		_, had := t.page(earlier.Before).Anchor(name)
		return had
	})
	if last < 0 {
		return Fate{}, false
	}
	fate, from := Fate{versions[last].Commit, name, SameWords}, t.page(versions[last].Before)
	for i := last - 1; i >= -1; i-- {
		to := page.Document
		if i >= 0 {
			to = t.page(versions[i].Before)
		}
		if _, kept := to.Anchor(fate.Heir); kept {
			from = to
			continue
		}
		anchor, _ := from.Anchor(fate.Heir)
		// A version with no heir may be from a side branch, so the search goes on.
		if heir, kinship := heirOf(anchor, from, to); kinship != Unrelated {
			fate.Heir, fate.Kinship, from = heir, min(fate.Kinship, kinship), to
		}
	}
	if from != page.Document {
		return Fate{Commit: fate.Commit}, true
	}
	return fate, true
}

// alike is the share of their words that two versions of one passage have in common.
const alike = 0.5

// heirOf finds the anchor in a later version of a page that stands for what this one did.
func heirOf(anchor markdown.Anchor, from, to *markdown.Document) (string, Kinship) {
	old := passageOf(from, anchor)
	place := linediff.Compare(from.Text, to.Text).NewLines((&source.File{Text: from.Text}).Line(anchor.Offset))
	lines := &source.File{Text: to.Text}
	type candidate struct {
		name    string
		kinship Kinship
		score   float64
	}
	var candidates []candidate
	for _, other := range to.Anchors {
		if !annotation.IsCitable(other.Name) || other.Form != anchor.Form && (other.Form == markdown.Number || other.Form == markdown.Alias) {
			continue
		}
		now, line := passageOf(to, other), lines.Line(other.Offset)
		next := candidate{name: other.Name, score: now.words.likeness(old.words)}
		inPlace := place.Start <= line && line < place.End
		earlier, existed := from.Anchor(other.Name)
		// A repeated heading's slug shifts to the next one when the first goes.
		shifted := existed && passageOf(from, earlier).words.likeness(old.words) < next.score
		switch {
		case next.score >= alike && (!existed || inPlace || shifted && next.score == 1):
			next.kinship = SameWords
		case !existed && inPlace && now.isHeading == old.isHeading:
			next.kinship = SamePlace
		case now.isHeading && now.words.holds(old.words) && (!existed || !old.isHeading || !passageOf(from, earlier).words.holds(old.words)):
			next.kinship = Absorbed
		default:
			continue
		}
		// Place decides between passages that read alike, and form between the anchors of one heading.
		if inPlace {
			next.score += 0.25
		}
		if other.Form == anchor.Form {
			next.score += 0.01
		}
		candidates = append(candidates, next)
	}
	if len(candidates) == 0 {
		return "", Unrelated
	}
	best := slices.MaxFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.kinship, b.kinship), cmp.Compare(a.score, b.score))
	})
	return best.name, best.kinship
}

// passage is the text that an anchor stands for.
type passage struct {
	words     wordSet
	isHeading bool
}

// passageOf is a heading's own text or, if it has none, its subsections'. For any other anchor it is the paragraph.
func passageOf(page *markdown.Document, anchor markdown.Anchor) passage {
	if section := page.SectionOf(anchor); section != nil && anchor.Offset < section.Body {
		own := section.Span.End
		if next := sort.Search(len(page.Sections), func(i int) bool { return page.Sections[i].Span.Start >= section.Body }); next < len(page.Sections) {
			own = page.Sections[next].Span.Start
		}
		if words := wordsOf(page.Text[section.Body:own]); len(words) > 0 {
			return passage{words, true}
		}
		return passage{wordsOf(page.Text[section.Body:section.Span.End]), true}
	}
	next := sort.Search(len(page.Paragraphs), func(i int) bool { return page.Paragraphs[i].End > anchor.Offset })
	for _, paragraph := range page.Paragraphs[next:] {
		text := bytes.ReplaceAll(bytes.ToLower(page.Text[paragraph.Start:paragraph.End]), []byte(anchor.Name), nil)
		// An anchor's tag may be a paragraph of its own.
		if words := wordsOf(text); !(wordSet{"a": true, "id": true, "name": true}).includes(words) {
			return passage{words: words}
		}
	}
	return passage{}
}

type wordSet map[string]bool

func wordsOf(text []byte) wordSet {
	words := wordSet{}
	for word := range bytes.FieldsFuncSeq(bytes.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[string(word)] = true
	}
	return words
}

func (w wordSet) shared(other wordSet) int {
	count := 0
	for word := range other {
		if w[word] {
			count++
		}
	}
	return count
}

func (w wordSet) includes(other wordSet) bool { return w.shared(other) == len(other) }

// holds reports whether w has nearly all of the words of another passage.
func (w wordSet) holds(other wordSet) bool {
	return len(other) > 0 && 10*w.shared(other) >= 9*len(other)
}

// likeness is the share of all their words that both have.
func (w wordSet) likeness(other wordSet) float64 {
	shared := w.shared(other)
	return float64(shared) / float64(max(1, len(w)+len(other)-shared))
}
