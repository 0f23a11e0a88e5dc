// Package refmap reads references backwards: from each document and section to the code that cites it.
package refmap

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

// builder gathers references by the file that they reach or, failing that, by what they name.
type builder struct {
	documents []*Referent
	byKey     map[key]*Referent
	// workspace, if not nil, gives a reference to a shared number to each document that it may mean.
	workspace *project.Workspace
}

type key struct {
	path   string
	target annotation.Target
}

func keyOf(name string, target annotation.Target) key {
	if name == "" {
		return key{target: target}
	}
	return key{path: name}
}

// Cited returns everything that the references cite, commits, issues and URLs included.
func Cited(library *corpus.Library, references []*check.Reference) []*Referent {
	return (&builder{byKey: map[key]*Referent{}}).build(library, references)
}

// Documents returns the documents that the projects in a folder can cite, and every other file that is cited from there.
// Each comes with all the result's references to it.
func Documents(workspace *project.Workspace, result *check.Result, folder string) []*Referent {
	b := &builder{byKey: map[key]*Referent{}, workspace: workspace}
	for _, in := range result.Projects {
		if repo.Within(folder, in.Root) {
			for _, numbered := range in.Documents() {
				b.document(numbered.Path, numbered.Target)
			}
		}
	}
	for _, reference := range result.References {
		if CitesFile(reference) && repo.Within(folder, reference.Place.File) {
			b.document(reference.Path, targetOf(reference))
		}
	}
	references := Select(result.References, func(reference *check.Reference) bool {
		return b.byKey[keyOf(reference.Path, targetOf(reference))] != nil
	})
	return noteRivals(workspace, b.build(workspace.Library, references))
}

// CitesFile is false for a commit, an issue or a URL.
func CitesFile(reference *check.Reference) bool {
	kind := reference.Target.Kind
	return kind == annotation.Numbered || kind == annotation.Path || kind == annotation.Shorthand
}

// Select returns the references that keep accepts.
func Select(references []*check.Reference, keep func(*check.Reference) bool) (kept []*check.Reference) {
	for _, reference := range references {
		if keep(reference) {
			kept = append(kept, reference)
		}
	}
	return kept
}

func (b *builder) document(name string, target annotation.Target) *Referent {
	id := keyOf(name, target)
	if b.byKey[id] == nil {
		b.byKey[id] = &Referent{Target: target, Path: name}
		b.documents = append(b.documents, b.byKey[id])
	}
	return b.byKey[id]
}

func (b *builder) referents(reference *check.Reference) (documents []*Referent) {
	if b.workspace != nil {
		for _, claimant := range mayMean(b.workspace, reference) {
			documents = append(documents, b.document(claimant.Path, claimant.Target))
		}
	}
	if documents == nil {
		documents = append(documents, b.document(reference.Path, targetOf(reference)))
	}
	return documents
}

func (b *builder) build(library *corpus.Library, references []*check.Reference) []*Referent {
	for _, reference := range references {
		for _, document := range b.referents(reference) {
			document.References = append(document.References, reference)
		}
	}
	parallel.Visit(b.documents, func(_ int, document *Referent) {
		if corpus.IsPage(document.Path) {
			document.Page, _ = library.Page(document.Path) // the check names a file that it needs and cannot read
		}
		document.divide()
	})
	slices.SortFunc(b.documents, compareDocuments)
	return b.documents
}

// targetOf returns one spelling for all the references to a thing.
func targetOf(reference *check.Reference) annotation.Target {
	switch {
	case reference.Document != nil:
		return reference.Document.Target
	case reference.Path != "":
		return annotation.Target{Kind: annotation.Path, Name: reference.Path}
	}
	return fromTop(reference.Target, path.Dir(reference.Place.File))
}

// fromTop respells a path that can only start at dir.
func fromTop(target annotation.Target, dir string) annotation.Target {
	if target.IsRelative() {
		target.Name = path.Join(dir, target.Name)
	}
	return target
}

func compareDocuments(a, b *Referent) int {
	byName := strings.Compare
	if a.Target.Kind == annotation.Numbered {
		byName = corpus.CompareNumbers
	}
	return cmp.Or(cmp.Compare(a.Target.Kind, b.Target.Kind), cmp.Compare(a.Target.Series, b.Target.Series),
		byName(a.Target.Name, b.Target.Name), cmp.Compare(a.Path, b.Path))
}
