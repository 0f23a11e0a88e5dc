package attach

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/source"
)

// Symbols is what a file declares, for a reference to cite. It is safe for concurrent use.
type Symbols struct {
	// All is the file's outline.
	All []Construct
	// complete is false if a part of the file did not parse.
	complete bool
	// byLastPart is keyed by what follows the last dot of a name.
	byLastPart map[string][]*Construct
	// unlisted holds the words that may be declared in ways that an outline does not show.
	unlisted func() map[string]bool
}

// NewSymbols parses a file, whose text must not change.
func NewSymbols(language *Language, file *source.File) *Symbols {
	s := &Symbols{byLastPart: map[string][]*Construct{}}
	binder := NewBinder(language, file)
	defer binder.Close()
	if binder.hasTree() {
		s.All, s.complete = binder.tree.Outline()
	}
	for i := range s.All {
		last := lastPart(s.All[i].Name)
		s.byLastPart[last] = append(s.byLastPart[last], &s.All[i])
	}
	s.unlisted = sync.OnceValue(func() map[string]bool { return s.findUnlisted(language, file) })
	return s
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// Find returns the construct with a name, whose outer parts may be left out, or nil.
func (s *Symbols) Find(name string) *Construct {
	var inner *Construct
	for _, construct := range s.byLastPart[lastPart(name)] {
		if construct.Name == name {
			return construct
		}
		if inner == nil && strings.HasSuffix(construct.Name, "."+name) {
			inner = construct
		}
	}
	return inner
}

// Namesakes returns the constructs whose names end in the same part as name.
func (s *Symbols) Namesakes(name string) []*Construct { return s.byLastPart[lastPart(name)] }

// Lacks reports whether it is certain that the file does not declare a name which Find did not find.
func (s *Symbols) Lacks(name string) bool { return s.complete && !s.unlisted()[lastPart(name)] }

// findUnlisted gathers what may be the second name of a group, a re-export, a field that is only assigned, or a macro's work.
func (s *Symbols) findUnlisted(language *Language, file *source.File) map[string]bool {
	binder := NewBinder(language, file)
	defer binder.Close()
	words, text := map[string]bool{}, file.Text
	for end := 0; end < len(text); end++ {
		start := end
		for end < len(text) && IsWordByte(text[end]) {
			end++
		}
		word := string(text[start:end])
		if word == "" || words[word] || s.byLastPart[word] != nil || language.DeclaresInPlace && !s.continuesGroup(text, start) {
			continue
		}
		if !isUse(text, source.Span{Start: start, End: end}) && binder.RegionAt(start).Kind == InCode {
			words[word] = true
		}
	}
	return words
}

// continuesGroup reports whether the word at offset follows a comma after nothing but names, as b does in "var a, b int".
func (s *Symbols) continuesGroup(text []byte, offset int) bool {
	next := sort.Search(len(s.All), func(i int) bool { return s.All[i].Span.Start > offset })
	if next == 0 || !s.All[next-1].Span.Contains(offset) || text[SkipSpaceBack(text, offset)-1] != ',' {
		return false
	}
	const longestGroup = 1000
	before := text[s.All[next-1].Span.Start:offset]
	return len(before) < longestGroup && !bytes.ContainsAny(before, "=([{")
}

// isUse reports whether a word is plainly called or selected, and so not declared there.
func isUse(text []byte, word source.Span) bool {
	before := text[:SkipSpaceBack(text, word.Start)]
	after := text[SkipSpace(text, word.End):]
	if bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("->")) {
		isAssigned := bytes.HasPrefix(after, []byte("=")) && !bytes.HasPrefix(after, []byte("=="))
		return !isAssigned && !bytes.HasPrefix(after, []byte(":"))
	}
	if !bytes.HasPrefix(after, []byte("(")) {
		return false
	}
	endsWith := func(sign string) bool { return bytes.HasSuffix(before, []byte(sign)) }
	return slices.ContainsFunc([]string{"=", "(", "!", ";", "return", "await", "new"}, endsWith)
}
