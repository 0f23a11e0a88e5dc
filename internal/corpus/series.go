// Package corpus indexes a project's numbered documents. Names come from folder listings;
// a document is read only when something needs its contents.
package corpus

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Document is a file that claims a number.
type Document struct {
	Target annotation.Target
	Path   string
	// Type is the part of the file name before ".md", as in "0042-tokens.spec.md".
	Type string
}

// Series is the documents of one name, such as LLP.
type Series struct {
	Name string
	// Folders are those that exist, relative to the repository's top.
	Folders []string
	// LeadsOutside is set if one of its folders is outside the repository, and so was not read.
	LeadsOutside bool
	// Documents are in order of number, then path.
	Documents []*Document
	// Err is the first failure to list a folder, after which a missing document may not be missing.
	Err error

	byNumber map[string][]*Document
}

// Overlays are the folders that hold links to documents rather than documents.
var Overlays = []string{"current", Foundation}

// Foundation is the overlay whose documents must be Active.
const Foundation = "foundation"

// claimsNoNumbers reports whether a folder below a series' own holds something other than its documents.
func claimsNoNumbers(folder string) bool {
	return folder == "reviews" || folder == "node_modules" || folder == ".git" || slices.Contains(Overlays, folder)
}

var (
	numberedName = regexp.MustCompile(`^(\d+(?:\.\d+)*)(?:[-_ .].*)?$`)
	datedName    = regexp.MustCompile(`^(?:19|20)\d\d-[01]\d-[0-3]\d`)
)

// Claim returns the document that a file is, given its path and the series' folder that it lies below.
func Claim(series, folder, name string) (*Document, bool) {
	below := strings.TrimPrefix(name, folder+"/")
	if source.KindOf(name) != source.Markdown || slices.ContainsFunc(strings.Split(path.Dir(below), "/"), claimsNoNumbers) {
		return nil, false
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	prefixed := len(stem) > len(series) && strings.EqualFold(stem[:len(series)], series)
	if prefixed {
		stem = strings.TrimLeft(stem[len(series):], "-_ ")
	}
	match := numberedName.FindStringSubmatch(stem)
	if match == nil || datedName.MatchString(stem) {
		return nil, false
	}
	// "1-intro.md" is a chapter, and would collide with 0001.
	if whole, _, _ := strings.Cut(match[1], "."); len(whole) < 3 && !prefixed {
		return nil, false
	}
	target := annotation.Target{Kind: annotation.Numbered, Series: series, Name: annotation.NormalNumber(match[1])}
	return &Document{target, name, strings.TrimPrefix(path.Ext(stem[len(match[1]):]), ".")}, true
}

// Load lists the documents of a series in those of its folders that exist.
func Load(repository *repo.Repository, name string, folders []string) *Series {
	series := &Series{Name: name, byNumber: map[string][]*Document{}}
	var links []*Document
	for _, folder := range folders {
		presence, err := repository.Lookup(folder)
		series.Err = cmp.Or(series.Err, repo.Unreadable(folder, err))
		series.LeadsOutside = series.LeadsOutside || presence == repo.Outside
		if presence == repo.Folder {
			series.Folders = append(series.Folders, folder)
			links = append(links, series.walk(repository, folder, folder)...)
		}
	}
	// A link beside the document that it points at is a second name, not a second claim.
	for _, link := range links {
		if presence, _ := repository.Lookup(link.Path); presence == repo.File && series.byNumber[link.Target.Name] == nil {
			series.add(link)
		}
	}
	slices.SortFunc(series.Documents, func(a, b *Document) int {
		return cmp.Or(CompareNumbers(a.Target.Name, b.Target.Name), cmp.Compare(a.Path, b.Path))
	})
	return series
}

// walk adds the documents below dir, and returns those that are symbolic links.
func (s *Series) walk(repository *repo.Repository, folder, dir string) (links []*Document) {
	entries, err := repository.Entries(dir)
	s.Err = cmp.Or(s.Err, repo.Unreadable(dir, err))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			if !claimsNoNumbers(entry.Name()) {
				links = append(links, s.walk(repository, folder, name)...)
			}
			continue
		}
		switch document, ok := Claim(s.Name, folder, name); {
		case ok && entry.Type().IsRegular():
			s.add(document)
		case ok && entry.Type() == fs.ModeSymlink:
			links = append(links, document)
		}
	}
	return links
}

func (s *Series) add(document *Document) {
	if s.At(document.Path) == nil { // folders may overlap
		s.byNumber[document.Target.Name] = append(s.byNumber[document.Target.Name], document)
		s.Documents = append(s.Documents, document)
	}
}

// Claimants returns the documents that claim a normalised number.
func (s *Series) Claimants(number string) []*Document { return s.byNumber[number] }

// At returns the document with this path, or nil.
func (s *Series) At(name string) *Document {
	claim, ok := Claim(s.Name, ".", path.Base(name))
	if !ok {
		return nil
	}
	for _, document := range s.byNumber[claim.Target.Name] {
		if document.Path == name {
			return document
		}
	}
	return nil
}

// CompareNumbers orders normalised numbers, a sub-document after its parent.
func CompareNumbers(a, b string) int {
	wholeA, _, _ := strings.Cut(a, ".")
	wholeB, _, _ := strings.Cut(b, ".")
	return cmp.Or(cmp.Compare(len(wholeA), len(wholeB)), cmp.Compare(a, b))
}
