package skills

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// resolver follows the citations of one page.
type resolver struct {
	*treeLint
	page *page
	// err is the first failure to read a file that a citation leads to.
	err error
}

func (r *resolver) open(s scope) *index {
	anchors, err := s.load()
	r.err = cmp.Or(r.err, err)
	return anchors
}

// resolves reports whether both the key and the label are in scope.
func (r *resolver) resolves(cited sectionref.Ref, s scope) bool {
	anchors := r.open(s)
	return anchors != nil && anchors.resolves(cited)
}

func (x *index) resolves(cited sectionref.Ref) bool {
	var section *anchor
	if cited.Key != "" {
		section = x.find(cited.Key)
		if section == nil {
			return false
		}
	}
	return cited.Label == "" || x.find(cited.Label) != nil ||
		cited.Quotation && strings.Contains(fold(section.page.text(section.extent)), fold(cited.Label))
}

// check returns the entry for a citation that resolves nowhere.
func (r *resolver) check(at int) (Entry, bool) {
	cited := r.page.citations[at]
	s := r.catalog.scopeOf(cited.Lead, r.tree)
	if s.tree == nil || r.resolves(cited, s) {
		return Entry{}, false
	}
	if r.open(s) == nil {
		return r.checkAbsentFile(cited, s)
	}
	earlier := r.namedEarlier(cited)
	if slices.ContainsFunc(earlier, func(s scope) bool { return r.resolves(cited, s) }) {
		return Entry{}, false
	}
	return r.unresolved(cited, s, r.doubt(at, s, earlier)), true
}

// namedEarlier returns the files that the line names before a citation that names none, the nearest first.
func (r *resolver) namedEarlier(cited sectionref.Ref) (files []scope) {
	if cited.File == "" {
		for _, lead := range sectionref.FilesBefore(r.page.prose, cited.Span.Start) {
			files = append(files, r.placed(r.catalog.scopeOf(lead, r.tree)))
		}
	}
	return files
}

// placed moves a scope whose file this tree lacks to a related tree that has it.
func (r *resolver) placed(s scope) scope {
	if s.tree == r.tree && !s.namesTree && !r.tree.has(s.file) {
		for _, sibling := range r.siblings([]*tree{r.catalog.firstWithFile[s.file]}) {
			if sibling.has(s.file) {
				return scope{tree: sibling, file: s.file}
			}
		}
	}
	return s
}

func (r *resolver) checkAbsentFile(cited sectionref.Ref, s scope) (Entry, bool) {
	s = r.placed(s)
	switch {
	case r.resolves(cited, s):
	case r.open(s) != nil:
		return r.unresolved(cited, s, r.doubtOfKey(cited, s)), true
	case strings.Contains(cited.File, referencesDir+"/") && !strings.ContainsAny(s.file, "<>{}"):
		return r.page.entry(DanglingDemoted, cited.Span, fmt.Sprintf("%s: there is no %s to look in", cited, s)), true
	}
	return Entry{}, false
}

// unresolved makes a violation, or a warning if there is a doubt.
func (r *resolver) unresolved(cited sectionref.Ref, s scope, doubt string) Entry {
	if doubt != "" {
		return r.page.entry(DanglingDemoted, cited.Span, fmt.Sprintf("%s: %s", cited, doubt))
	}
	anchors := r.open(s)
	missing, kind, names := cited.Key, "heading", anchors.headings
	if cited.Key == "" || anchors.find(cited.Key) != nil {
		missing, kind, names = cited.Label, "label", anchors.labels
	}
	entry := r.page.entry(Dangling, cited.Span, fmt.Sprintf("%s matches no heading or bold label in %s", cited, s))
	if nearest := names().Nearest(missing, 1); len(nearest) > 0 && nearest[0].Name != "" {
		entry.Suggestion = nearest[0].Name
		entry.Message += fmt.Sprintf(`; the nearest %s is "%s"`, kind, entry.Suggestion)
	}
	return entry
}
