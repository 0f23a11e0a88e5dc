// Package corpus indexes a project's numbered documents. Names come from listings;
// a document is read only when something needs its contents.
package corpus

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/repo"
)

// Series is the documents of one name, such as LLP.
type Series struct {
	Layout
	// Sought are the homes, and then the other folders in which git knows of a document. Folders are those of them that exist.
	Sought, Folders []string
	// LeadsOutside is set if one of its folders is outside the repository, and so was not read.
	LeadsOutside bool
	// Documents are in order of number, then owner and path.
	Documents []*Document
	// Err is the first failure to list a folder, after which a missing document may not be missing.
	Err error

	byNumber map[string][]*Document
	byPath   map[string]*Document
	owners   map[string]bool
}

// Load lists the documents in a layout's homes, and adds those among some other files.
func Load(repository *repo.Repository, layout Layout, files []string) *Series {
	series := &Series{Layout: layout, byNumber: map[string][]*Document{}, byPath: map[string]*Document{}, owners: map[string]bool{}}
	l := &loader{repository: repository, series: series, seen: map[string]bool{}}
	for _, home := range layout.Homes {
		if l.seek(home.Path) {
			l.walk(home.Path)
		}
	}
	for _, name := range files {
		if document, ok := layout.Claim(name); ok && !l.seen[name] {
			l.seek(document.Folder())
			entry, err := repository.Entry(name)
			series.Err = cmp.Or(series.Err, repo.Unreadable(path.Dir(name), err))
			l.add(document, entry)
		}
	}
	series.Documents = WithoutCompanions(l.documents())
	for _, document := range series.Documents {
		series.byNumber[document.Target.Name] = append(series.byNumber[document.Target.Name], document)
		series.byPath[document.Path], series.owners[document.Owner] = document, true
	}
	return series
}

type loader struct {
	repository *repo.Repository
	series     *Series
	// seen holds the folders and files met so far, since folders may overlap.
	seen         map[string]bool
	files, links []*Document
}

// seek notes a folder, and reports whether it is new and exists.
func (l *loader) seek(folder string) bool {
	if l.seen[folder] {
		return false
	}
	l.seen[folder] = true
	s := l.series
	presence, err := l.repository.Lookup(folder)
	s.Sought, s.Err = append(s.Sought, folder), cmp.Or(s.Err, repo.Unreadable(folder, err))
	s.LeadsOutside = s.LeadsOutside || presence == repo.Outside
	if presence == repo.Folder {
		s.Folders = append(s.Folders, folder)
	}
	return presence == repo.Folder
}

func (l *loader) walk(dir string) {
	entries, err := l.repository.Entries(dir)
	l.series.Err = cmp.Or(l.series.Err, repo.Unreadable(dir, err))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			if !claimsNoNumbers(entry.Name()) {
				l.walk(name)
			}
		} else if document, ok := l.series.Claim(name); ok && !l.seen[name] {
			l.add(document, entry)
		}
	}
}

// add takes a nil entry for a file that is not there.
func (l *loader) add(document *Document, entry fs.DirEntry) {
	l.seen[document.Path] = true
	switch {
	case entry == nil:
	case entry.Type().IsRegular():
		l.files = append(l.files, document)
	case entry.Type() == fs.ModeSymlink:
		l.links = append(l.links, document)
	}
}

// documents leaves out a link whose number is taken: it is a second name, not a second claim.
func (l *loader) documents() []*Document {
	taken := map[string]bool{}
	for _, file := range l.files {
		taken[file.Target.Name] = true
	}
	documents := l.files
	for _, link := range l.links {
		if presence, _ := l.repository.Lookup(link.Path); presence == repo.File && !taken[link.Target.Name] {
			documents, taken[link.Target.Name] = append(documents, link), true
		}
	}
	return documents
}

// Claimants returns all the documents that claim a normalised number.
func (s *Series) Claimants(number string) []*Document { return s.byNumber[number] }

// At returns the document with this path, or nil.
func (s *Series) At(name string) *Document { return s.byPath[name] }

// OwnerAt returns the nearest folder at or above dir that has documents of its own.
func (s *Series) OwnerAt(dir string) (string, bool) {
	for !s.owners[dir] && dir != path.Dir(dir) {
		dir = path.Dir(dir)
	}
	return dir, s.owners[dir]
}

// Meant returns the documents that a number may mean when it is cited from a folder.
//
// @ref LLP 0003#shared-numbers [implements]: the nearest owner wins, and a neighbour's documents do not stand in for one's own
func (s *Series) Meant(number, dir string) []*Document {
	claimants := s.byNumber[number]
	if s.Name == LLP || len(claimants) < 2 && len(s.owners) < 2 {
		return claimants
	}
	those := func(keep func(*Document) bool) []*Document {
		return slices.DeleteFunc(slices.Clone(claimants), func(document *Document) bool { return !keep(document) })
	}
	if beside := those(func(document *Document) bool { return document.Folder() == dir }); len(beside) > 0 {
		return beside
	}
	for at := dir; ; at = path.Dir(at) {
		if owned := those(func(document *Document) bool { return document.Owner == at }); len(owned) > 0 {
			return owned
		}
		if at == path.Dir(at) {
			break
		}
	}
	nearest, _ := s.OwnerAt(dir)
	return those(func(document *Document) bool { return repo.Within(nearest, document.Owner) })
}

// MayMean reports whether a document that once existed is what its number would have meant in a folder, as far as owners tell.
func (s *Series) MayMean(document *Document, dir string) bool {
	if !s.owners[document.Owner] { // its whole folder has moved or gone
		return len(s.owners) < 2 || repo.Within(document.Owner, dir)
	}
	if meant := s.Meant(document.Target.Name, dir); len(meant) > 0 && meant[0].Owner == document.Owner {
		return true
	}
	nearest, found := s.OwnerAt(dir)
	return !found || nearest == document.Owner || len(s.Meant(document.Target.Name, dir)) == 0 && repo.Within(document.Owner, dir)
}

// Rivals returns the claimants of a document's number, itself among them, if they are a fault even where nothing cites it.
func (s *Series) Rivals(document *Document) []*Document {
	rivals := s.byNumber[document.Target.Name]
	switch {
	case s.Name == LLP:
	case s.Configured:
		rivals = slices.DeleteFunc(slices.Clone(rivals), func(other *Document) bool { return !document.SharesNumbering(other) })
	default:
		return nil
	}
	if len(rivals) < 2 {
		return nil
	}
	return rivals
}

// SharesNumbering reports whether two documents should have different numbers. Outside LLP, each folder may count from one.
func (d *Document) SharesNumbering(other *Document) bool {
	return d.Target.Series == LLP || d.Folder() == other.Folder() && !d.IsDated()
}

// Spell writes one of the series' numbers as its documents' names do.
func (s *Series) Spell(target annotation.Target) string {
	if len(s.Documents) == 0 {
		return target.String()
	}
	return spell(target, s.digits(target.Name))
}

// Padded writes a number at the width of the documents that are nearest to a folder.
func (s *Series) Padded(number, dir string) string {
	owner, hasOwner := s.OwnerAt(dir)
	first := slices.IndexFunc(s.Documents, func(document *Document) bool { return !document.IsDated() && (!hasOwner || document.Owner == owner) })
	if s.Name == LLP || first < 0 {
		return number
	}
	return padded(number, s.Documents[first].digits)
}

// digits returns the width of a number in its document's name or, if it has none, that of the lowest, which shows any padding.
func (s *Series) digits(number string) int {
	if claimants := s.byNumber[number]; len(claimants) > 0 {
		return claimants[0].digits
	}
	if s.Documents[0].IsDated() {
		return 1
	}
	return s.Documents[0].digits
}

// CompareNumbers orders normalised numbers, a sub-document after its parent.
func CompareNumbers(a, b string) int {
	wholeA, _, _ := strings.Cut(a, ".")
	wholeB, _, _ := strings.Cut(b, ".")
	return cmp.Or(cmp.Compare(len(wholeA), len(wholeB)), cmp.Compare(a, b))
}
