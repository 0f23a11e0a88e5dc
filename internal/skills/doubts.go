package skills

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/sectionref"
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

func (r *resolver) doubtOfSiblings(cited sectionref.Citation, s scope) string {
	if s.namesTree {
		return ""
	}
	for _, sibling := range r.siblings() {
		if r.resolves(cited, scope{tree: sibling, file: s.file}) {
			return "it resolves only in " + sibling.dir + ", which it does not name"
		}
	}
	for _, sibling := range r.siblings() {
		if anchors := r.open(scope{tree: sibling, file: s.file}); anchors != nil && anchors.holdsItem(fold(cited.Key)) {
			return "it may name an item in " + sibling.dir + ", which it does not name"
		}
	}
	return ""
}

func (r *resolver) doubtOfKey(cited sectionref.Citation, s scope) string {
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
		goesBack = goesBack || !strings.ContainsAny(between, ".\n") && r.open(r.placed(r.forest.scopeOf(previous.Lead, r.tree))) == nil
	}
	if goesBack {
		return "it may mean the file named before it, which is not loaded"
	}
	return ""
}

// holdsItem reports whether a key such as "1.3" or "(e)" can be an item of a section that exists.
func (x *index) holdsItem(key string) bool {
	token := tokenOf(key)
	if token != "" && strings.HasPrefix(key, "(") {
		return true
	}
	for dot := strings.LastIndexByte(token, '.'); dot > 0; dot = strings.LastIndexByte(token, '.') {
		if token = token[:dot]; x.exactly(token) != nil {
			return true
		}
	}
	return false
}

// findSiblings returns the trees in which an unqualified citation may have been meant: those that this one cites
// by name, then those that were asked for with it, then those that it mentions.
func (t *treeLint) findSiblings() (siblings []*tree) {
	seen := map[*tree]bool{nil: true, t.tree: true}
	add := func(sibling *tree) {
		if !seen[sibling] {
			seen[sibling], siblings = true, append(siblings, sibling)
		}
	}
	for _, p := range t.pages {
		for _, cited := range p.citations {
			add(t.forest.scopeOf(cited.Lead, t.tree).tree)
		}
	}
	for _, peer := range t.forest.peers {
		add(peer)
	}
	for _, other := range t.forest.others {
		if !seen[other] && slices.ContainsFunc(t.pages, func(p *page) bool { return mentions(p.prose, other.name()) }) {
			add(t.forest.named(other.name(), t.tree))
		}
	}
	return siblings
}
