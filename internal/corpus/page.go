package corpus

import (
	"sync"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// Page is a parsed file of prose, numbered or not.
type Page struct {
	*markdown.Index
	Path string
	// Citable indexes the anchors worth suggesting.
	Citable func() *suggest.Index
	// Status says whether the page is still in force.
	Status func() Status
}

// Library reads and parses each page at most once. It is safe for concurrent use.
type Library struct {
	repository *repo.Repository
	texts      memo.Fallible[string, []byte]
	pages      memo.Fallible[string, *Page]
}

// NewLibrary returns an empty library.
func NewLibrary(repository *repo.Repository) *Library { return &Library{repository: repository} }

// Text returns a file's text, which must not be changed.
func (l *Library) Text(name string) ([]byte, error) {
	return l.texts.Get(name, func() ([]byte, error) {
		file, err := l.repository.Read(name)
		if err != nil {
			return nil, err
		}
		return file.Text, nil
	})
}

// Page returns a file's index.
func (l *Library) Page(name string) (*Page, error) {
	return l.pages.Get(name, func() (*Page, error) {
		text, err := l.Text(name)
		if err != nil {
			return nil, err
		}
		page := &Page{Index: Parse(name, text), Path: name}
		if page.Refused != nil {
			return nil, repo.Unreadable(name, page.Refused)
		}
		page.Citable, page.Status = sync.OnceValue(page.indexCitable), sync.OnceValue(page.readStatus)
		return page, nil
	})
}

// IsOffered reports whether an anchor is one to propose. Second names for a section would make every near miss ambiguous.
func IsOffered(anchor markdown.Anchor) bool {
	return (anchor.Form == markdown.Slug || anchor.Form == markdown.Declared) && annotation.IsCitable(anchor.Name)
}

func (p *Page) indexCitable() *suggest.Index {
	var names []string
	for _, anchor := range p.Anchors {
		if IsOffered(anchor) && len(anchor.Name) <= suggest.MaxLength {
			names = append(names, anchor.Name)
		}
	}
	return suggest.NewIndex(names)
}
