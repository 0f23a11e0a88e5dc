package complete

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
)

// documents returns those whose number or title holds every word that is typed.
func (r request) documents(typed string) []Candidate {
	words := strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return r == ' ' || r == '-' })
	var exact, others []Candidate
	target, _, _ := r.from.Project.Grammar.ParseTarget(typed)
	if target.Kind == annotation.Numbered && strings.HasSuffix(typed, " ") { // the target is finished
		return nil
	}
	for _, document := range r.from.Project.Documents() {
		isExact := document.Target == target || document.Target.Name == annotation.NormalNumber(typed) && typed != ""
		if !isExact && len(others) == Limit {
			continue
		}
		switch candidate, ok := r.document(document, words); {
		case isExact && ok:
			exact = append(exact, candidate)
		case ok:
			others = append(others, candidate)
		}
	}
	return append(exact, others...)
}

func (r request) document(document *corpus.Document, words []string) (Candidate, bool) {
	candidate := Candidate{Kind: Document, Text: document.Target.String()}
	words = lacking(candidate.Text, words)
	// Most documents can be ruled out without a parse.
	if text, _ := r.workspace.Library.Text(document.Path); len(words) > 0 && len(lacking(string(text), words)) > 0 {
		return candidate, false
	}
	if page, err := r.workspace.Library.Page(document.Path); err == nil {
		candidate.Title, candidate.Retired = corpus.WithoutNumber(page.Title(), document.Target), page.Status().Retired()
	}
	return candidate, len(lacking(candidate.Title, words)) == 0
}

// lacking returns those of some words, which are in lower case, that a text does not hold in any case.
func lacking(text string, words []string) []string {
	text = strings.ToLower(text)
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(text, word) })
}

func (r request) shorthands(typed string) (candidates []Candidate) {
	declared := r.from.Project.Config.Shorthands
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		candidates = append(candidates, Candidate{Kind: Document, Text: name, Title: string(declared[name])})
	}
	return matching(candidates, typed)
}

// paths returns the entries, of the folder that is typed, whose names start as its last part does.
func (r request) paths(typed string) (candidates []Candidate) {
	dir, start := path.Split(typed)
	cited := r.from
	cited.Target = annotation.Target{Kind: annotation.Path, Name: typed}
	seen := map[string]bool{".git": true}
	for _, base := range cited.Bases() {
		entries, _ := r.workspace.Entries(path.Join(base, dir)) // what is not a folder has nothing to offer
		for _, entry := range entries {
			name := entry.Name()
			isHidden := strings.HasPrefix(name, ".") && start == ""
			if seen[name] || isHidden || !strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) {
				continue
			}
			seen[name] = true
			name = annotation.EscapeName(name)
			if entry.IsDir() {
				candidates = append(candidates, Candidate{Kind: Folder, Text: dir + name + "/"})
			} else {
				candidates = append(candidates, Candidate{Kind: File, Text: dir + name})
			}
		}
	}
	return candidates
}
