// Package complete proposes the rest of an annotation that is being typed.
package complete

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// Kind is the sort of thing that a candidate names.
type Kind int

// The kinds.
const (
	Document Kind = iota
	File
	Folder
	Section
	Symbol
	Relation
)

// Candidate is one thing that could be written.
type Candidate struct {
	Kind Kind
	Text string
	// Title says what Text names, and may be empty.
	Title string
	// Retired is set for a document that is no longer in force.
	Retired bool
}

// List is the candidates that fit what has been typed, the best first.
type List struct {
	// Span is the text that a candidate replaces. It holds the offset asked about, or ends there.
	Span       source.Span
	Candidates []Candidate
}

// Limit is the most candidates in a list.
const Limit = 200

// request is one place at which something is being typed.
type request struct {
	workspace *project.Workspace
	backends  []attach.Backend
	// from has the place's project and folder, and no target.
	from resolve.Citation
}

// At returns no candidates outside an annotation's target, anchor and relation. It fails only on a bad configuration.
func At(workspace *project.Workspace, backends []attach.Backend, file *source.File, offset int) (List, error) {
	typed, ok := annotation.Typed(file.Text[file.LineStart(offset):offset])
	if !ok {
		return List{}, nil
	}
	in, err := workspace.ProjectOf(file.Path)
	if err != nil {
		return List{}, err
	}
	r := request{workspace, backends, resolve.Citation{Project: in, Dir: path.Dir(file.Path)}}
	word, candidates := r.candidates(typed)
	after := string(file.Text[offset:file.LineEnd(offset)])
	rest := len(after) - len(strings.TrimLeftFunc(after, isWordRune))
	span := source.Span{Start: offset - len(word), End: offset + len(strings.TrimRight(after[:rest], ".-"))}
	return List{span, candidates[:min(len(candidates), Limit)]}, nil
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.", r)
}

func isWord(text string) bool { return strings.TrimLeftFunc(text, isWordRune) == "" }

// candidates also returns the end of typed that they would replace.
func (r request) candidates(typed string) (string, []Candidate) {
	if _, address, isLink := strings.CutLast(typed, "]("); isLink {
		typed = address
	}
	typed = strings.TrimLeft(typed, "\"'`<([")
	if head, word, ok := strings.Cut(typed, "["); ok && isWord(word) && !strings.Contains(head, ": ") {
		return word, r.relations(word)
	}
	if target, word, ok := strings.Cut(typed, "#"); ok && isWord(word) {
		return word, matching(r.anchors(target), word)
	}
	if strings.ContainsAny(typed, "#[]:") {
		return "", nil
	}
	if strings.Contains(typed, "/") {
		return typed, r.paths(typed)
	}
	return typed, slices.Concat(r.documents(typed), r.shorthands(typed), r.paths(typed))
}

// matching keeps the candidates whose text or title holds word, those that start with it first.
func matching(candidates []Candidate, word string) []Candidate {
	word = strings.ToLower(word)
	var starting, holding []Candidate
	for _, candidate := range candidates {
		switch text := strings.ToLower(candidate.Text); {
		case strings.HasPrefix(text, word):
			starting = append(starting, candidate)
		case strings.Contains(text, word), strings.Contains(strings.ToLower(candidate.Title), word):
			holding = append(holding, candidate)
		}
	}
	return append(starting, holding...)
}

func (r request) relations(word string) []Candidate {
	var candidates []Candidate
	for _, relation := range r.from.Project.Relations() {
		if candidate := (Candidate{Kind: Relation, Text: relation}); !slices.Contains(candidates, candidate) {
			candidates = append(candidates, candidate)
		}
	}
	return matching(candidates, word)
}

// anchors returns the sections of a target, or the symbols that it declares.
func (r request) anchors(written string) (candidates []Candidate) {
	cited := r.from
	target, _, ok := cited.Project.Grammar.ParseTarget(written)
	if !ok || target.Kind == annotation.Commit || target.Kind == annotation.Issue {
		return nil
	}
	cited.Target = target
	name := resolve.NewLocal(r.workspace).Resolve(cited).Path
	if name == "" {
		return nil
	}
	if source.KindOf(name) != source.Markdown {
		return r.symbols(name)
	}
	page, err := r.workspace.Library.Page(name)
	if err != nil {
		return nil
	}
	for _, part := range page.Outline().Parts[1:] {
		if annotation.IsCitable(part.Anchor) {
			candidates = append(candidates, Candidate{Kind: Section, Text: part.Anchor, Title: part.Title})
		}
	}
	return candidates
}

func (r request) symbols(name string) (candidates []Candidate) {
	declared, _ := resolve.New(r.workspace, r.backends).Symbols(name) // what cannot be read has nothing to offer
	if declared == nil {
		return nil
	}
	seen := map[string]bool{}
	for _, construct := range declared.All {
		if !seen[construct.Name] && annotation.IsCitable(construct.Name) {
			seen[construct.Name] = true
			candidates = append(candidates, Candidate{Kind: Symbol, Text: construct.Name, Title: string(construct.Kind)})
		}
	}
	return candidates
}
