// Package numbers finds out which document numbers are taken, on every branch and in the working tree.
package numbers

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
)

// WorkingTree stands where a branch's name would. No branch can have a space in its name.
const WorkingTree = "the working tree"

// Survey is the claims to the numbers of one series.
type Survey struct {
	*Clone
	Series  string
	series  *corpus.Series
	folders []string

	// places holds the working tree, and then the branches.
	places []*place
	// Branches differ in few documents, so each folder is listed once and each name is read once.
	listings map[string][]*corpus.Document
	byName   map[string]*corpus.Document
}

// place is a branch, a merge base or the working tree.
type place struct {
	name string
	// commit is empty for the working tree.
	commit    git.ObjectID
	documents []*corpus.Document
}

func (s *Survey) placeAt(name string, commit git.ObjectID) (*place, error) {
	at := &place{name: name, commit: commit}
	for _, folder := range s.folders {
		id, err := s.folderAt(commit, folder)
		if err != nil {
			return nil, err
		}
		documents, err := s.list(folder, folder, id)
		if err != nil {
			return nil, err
		}
		at.documents = append(at.documents, slices.DeleteFunc(slices.Clone(documents), func(document *corpus.Document) bool {
			return slices.Contains(at.documents, document) // folders may overlap
		})...)
	}
	at.documents = corpus.WithoutCompanions(at.documents)
	return at, nil
}

// claim returns nil for a file that is no document. A nested project's own folder may be on another branch alone.
func (s *Survey) claim(folder, name string) *corpus.Document {
	document, ok := s.series.Claim(name)
	if !ok && !slices.Contains(s.series.Sought, folder) {
		document, _ = (&corpus.Layout{Name: s.Series, Homes: []corpus.Home{{Path: folder, Owner: s.series.Root}}}).Claim(name)
	}
	return document
}

// folderAt returns the tree of a folder in a commit, or nothing. Git's own COMMIT:PATH would not tell a folder
// that is absent from one that a partial clone lacks.
func (c *Clone) folderAt(commit git.ObjectID, folder string) (git.ObjectID, error) {
	if folder == "." {
		return commit + "^{tree}", nil
	}
	parent, err := c.folderAt(commit, path.Dir(folder))
	if err != nil {
		return "", err
	}
	entries, err := c.entries(parent)
	for _, entry := range entries {
		if entry.Path == path.Base(folder) && entry.Mode == git.ModeFolder {
			return entry.ID, nil
		}
	}
	return "", err
}

// entries lists a tree, reading each once.
func (c *Clone) entries(id git.ObjectID) ([]git.TreeEntry, error) {
	if id == "" {
		return nil, nil
	}
	return c.trees.Get(id, func() ([]git.TreeEntry, error) {
		tree, err := c.workTree.Objects.Get(id)
		if err != nil {
			return nil, fmt.Errorf("cannot read the tree %s: %w", id, err)
		}
		return tree.Entries(), nil
	})
}

// list returns the documents below dir, which is in one of the series' folders.
func (s *Survey) list(folder, dir string, id git.ObjectID) ([]*corpus.Document, error) {
	key := string(id) + folder + "\x00" + dir
	documents, listed := s.listings[key]
	if listed {
		return documents, nil
	}
	entries, err := s.entries(id)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Path); entry.Mode {
		case git.ModeFolder:
			below, err := s.list(folder, name, entry.ID)
			if err != nil {
				return nil, err
			}
			documents = append(documents, below...)
		case git.ModeSymlink, git.ModeSubmodule:
		default:
			if _, known := s.byName[name]; !known {
				s.byName[name] = s.claim(folder, name)
			}
			if s.byName[name] != nil {
				documents = append(documents, s.byName[name])
			}
		}
	}
	s.listings[key] = documents
	return documents, nil
}

// Numbers returns, in order, those that are claimed anywhere for the code in a folder. Dates are not among them.
func (s *Survey) Numbers(dir string) []string {
	owner, hasOwner := s.series.OwnerAt(dir)
	taken := map[string]bool{}
	for _, on := range s.places {
		for _, document := range on.documents {
			if !document.IsDated() && (!hasOwner || document.Owner == owner) {
				taken[document.Target.Name] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(taken), corpus.CompareNumbers)
}
