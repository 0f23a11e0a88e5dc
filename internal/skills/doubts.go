package skills

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// Each doubt is a reason why an unresolved citation may be sound after all, or "".

const doubtOfItem = "it names an item below a section, and items are not indexed"

func (r *resolver) doubt(at int, s scope, earlier []scope) string {
	cited := r.page.citations[at]
	own := cmp.Or(r.doubtOfKey(cited, s), r.doubtOfContext(at, earlier))
	if own == doubtOfItem { // asking the siblings would read them all, only to word the warning differently
		return own
	}
	return cmp.Or(r.doubtOfSiblings(cited, s), own)
}

func (r *resolver) doubtOfSiblings(cited sectionref.Ref, s scope) string {
	if s.namesTree {
		return ""
	}
	for _, sibling := range r.siblings(r.catalog.peerIndex().resolving(cited, s.file)) {
		if r.resolves(cited, scope{tree: sibling, file: s.file}) {
			return "it resolves only in " + sibling.dir + ", which it does not name"
		}
	}
	for _, sibling := range r.siblings(r.catalog.peerIndex().holdingItem(fold(cited.Key), s.file)) {
		if anchors := r.open(scope{tree: sibling, file: s.file}); anchors != nil && anchors.holdsItem(fold(cited.Key)) {
			return "it may name an item in " + sibling.dir + ", which it does not name"
		}
	}
	return ""
}

func (r *resolver) doubtOfKey(cited sectionref.Ref, s scope) string {
	anchors := r.open(s)
	hasKey := anchors.find(cited.Key) != nil
	switch {
	case !hasKey && anchors.holdsItem(fold(cited.Key)):
		return doubtOfItem
	case !hasKey && cited.LooksCutOff():
		return "the key looks cut off"
	case !hasKey && anchors.mayRunOnFromWord(fold(cited.Key)):
		return "only its first word matches anything"
	case hasKey && cited.Quotation:
		return "the section exists, but the quoted words are not in it"
	case r.isExemplar(r.page, cited.Span.Start):
		return "it is a configured exemplar"
	}
	return ""
}

// doubtOfContext is about the files named earlier on the line, which "its § Key" or "and § Key" goes back to.
func (r *resolver) doubtOfContext(at int, earlier []scope) string {
	if len(earlier) == 0 {
		return ""
	}
	cited, anchors := r.page.citations[at], r.open(earlier[0])
	if anchors != nil {
		if anchors.holdsItem(fold(cited.Key)) {
			return doubtOfItem
		}
		return ""
	}
	goesBack := earlier[0].file == skillFile || slices.Contains([]string{"its", "whose", "file"}, strings.ToLower(cited.Name))
	goesBack = goesBack || strings.HasSuffix(strings.TrimRight(r.page.prose[:cited.Span.Start], "`), "), ".md")
	if at > 0 {
		previous := r.page.citations[at-1]
		between := r.page.prose[min(previous.Span.End, cited.Span.Start):cited.Span.Start]
		goesBack = goesBack || !strings.ContainsAny(between, ".\n") && r.open(r.placed(r.catalog.scopeOf(previous.Lead, r.tree))) == nil
	}
	if goesBack {
		return "it may mean the file named before it, which is not loaded"
	}
	return ""
}

// holdsItem reports whether a key such as "1.3" or "(e)" can be an item of a section that exists.
func (x *index) holdsItem(key string) bool {
	return isBracketedItem(key) || len(x.itemHolders(key)) > 0
}

func isBracketedItem(key string) bool { return strings.HasPrefix(key, "(") && tokenOf(key) != "" }

// itemHolders returns the anchors named "1.3" or "1", for a key such as "1.3.2".
func (x *index) itemHolders(key string) (anchors []*anchor) {
	token := tokenOf(key)
	for at, r := range token {
		if r == '.' {
			anchors = append(anchors, x.named(token[:at])...)
		}
	}
	return anchors
}
