package mention

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// qualifier is the word before a numbered mention, where that may say whose document it is: "server" in "server ADR-6".
type qualifier struct {
	// word is in lower case, and empty if there is none.
	word string
	// isName is set if the word is surely a name. One that opens a sentence has a capital whatever it is.
	isName, opens bool
}

// plainWords stand before a document's name without saying whose it is, even in capitals.
const plainWords = " a about above accepted across active add after against all also amend an and any are as at be because before below between beyond both but by can cf " +
	"check cite compare decision design do draft each either every fix fixme follow for from has have here how if implement in into is it just keep let like local " +
	"match neither new no nor not note now of old on once one only or our over own per plan read ref reference review rule same see since so spec still than that " +
	"the then this though through thus to todo under unless unlike until update use versus via vs was were what when where whereas whether which while whose why " +
	"will with within without would yet "

// isPlain reports whether a word in lower case is a common one, or has the ending of a verb or an adverb.
func isPlain(word string) bool {
	return strings.Contains(plainWords, " "+word+" ") ||
		slices.ContainsFunc([]string{"s", "ed", "ing", "ly"}, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func (t *Text) qualifierOf(m *Mention) qualifier {
	if m.Target.Kind != annotation.Numbered || !m.NamesSeries(t.File) {
		return qualifier{}
	}
	before, spaced := strings.CutSuffix(t.wordsBefore(m.Span.Start), " ")
	owner := strings.TrimSuffix(strings.TrimSuffix(before, "'s"), "’s")
	outside := strings.TrimRightFunc(owner, func(r rune) bool { return isWordRune(r) || r == '-' })
	word := strings.TrimLeft(owner[len(outside):], "-")
	lower := strings.ToLower(word)
	if !spaced || len(word) < 2 || strings.ContainsAny(word, digits) || t.finder.isOwnName(t.Project(), word) || t.Project().HasSeries(word) {
		return qualifier{}
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(outside, comment.Blanks))
	if strings.HasSuffix(outside, "#") || strings.HasSuffix(outside, "§") { // the anchor of the mention before
		return qualifier{}
	}
	isTitle := t.isProse() && strings.HasPrefix(outside, "#")
	hasCapital, opens := lower != word, !unicode.IsLetter(last) && last != ',' || isTitle
	first, _, isCompound := strings.Cut(word, "-")
	switch {
	case slices.Contains([]string{"upstream", "its", "their"}, lower), isCompound && t.finder.isOwnName(t.Project(), first):
		return qualifier{word: lower, isName: true}
	case strings.Contains(plainWords, " "+lower+" "), isPlain(lower) && (!hasCapital || opens && owner == before || strings.HasSuffix(lower, "ed")):
		return qualifier{}
	}
	hasInnerCapital := lower[1:] != word[1:] && !isCompound
	return qualifier{lower, hasCapital && (!opens || hasInnerCapital || owner != before), opens && hasCapital}
}

// wordsBefore returns the line up to offset, without marks of emphasis at its end. If that holds no word, the line above stands in.
func (t *Text) wordsBefore(offset int) string {
	line := t.startOfLine(offset)
	start := offset - len(line)
	if start > 0 && t.Text[start-1] == '\n' && len(bytes.Trim(line, comment.Blanks+"/*#>;[`")) == 0 && (!t.isProse() || !bytes.ContainsAny(line, "*#")) {
		above := t.startOfLine(start - 1)
		aboveStyle, _ := comment.Split(above)
		if style, _ := comment.Split(line); style == aboveStyle || style == comment.Star && aboveStyle == comment.Open {
			return string(bytes.TrimRight(above, comment.Blanks)) + " "
		}
	}
	return string(bytes.TrimRight(line, "[*_`"))
}

// qualifiers learns from all the files read which words name another repository. It is safe for concurrent use.
type qualifiers struct {
	mutex  sync.Mutex
	counts map[string]qualifierCount
}

// qualifierCount counts a word's uses, and those that speak for an owner: it is a name there, or what follows is not here.
type qualifierCount struct{ uses, telling int }

func (q *qualifiers) count(m *Mention) {
	if m.qualifier.word == "" {
		return
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.counts == nil {
		q.counts = map[string]qualifierCount{}
	}
	count := q.counts[m.qualifier.word]
	count.uses++
	if m.Doubt == Foreign || m.Status == resolve.NotFound {
		count.telling++
	}
	q.counts[m.qualifier.word] = count
}

// doubt marks the mentions whose qualifier has proved to be an owner. Every file must have been read.
func (q *qualifiers) doubt(t *Text) {
	const leastTelling, usesForEach = 2, 10
	for i := range t.Mentions {
		if count := q.counts[t.Mentions[i].qualifier.word]; count.telling >= leastTelling && count.telling*usesForEach >= count.uses {
			t.Mentions[i].Doubt = Foreign
		}
	}
}
