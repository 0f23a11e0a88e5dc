package skills

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// siblings returns the trees in which an unqualified citation may have been meant: those that this one cites
// by name, then the given ones of its peers, then those that it mentions.
func (t *treeLint) siblings(peers []*tree) []*tree {
	cited, mentioned := t.related()
	return slices.DeleteFunc(slices.Concat(cited, peers, mentioned), func(sibling *tree) bool { return sibling == nil || sibling == t.tree })
}

func (t *treeLint) findRelated() (cited, mentioned []*tree) {
	for _, p := range t.pages {
		for _, ref := range p.citations {
			if named := t.catalog.scopeOf(ref.Lead, t.tree).tree; !slices.Contains(cited, named) {
				cited = append(cited, named)
			}
		}
	}
	for _, other := range t.catalog.others {
		if !slices.Contains(cited, other) && slices.ContainsFunc(t.pages, func(p *page) bool { return mentions(p.prose, other.name()) }) {
			mentioned = append(mentioned, t.catalog.named(other.name(), t.tree))
		}
	}
	return cited, mentioned
}

// peerIndex finds the peers that answer a citation, without a look into each.
type peerIndex struct {
	peers []*tree
	// distinct has one anchor for all of a name and form, and owners the positions of the peers that define it.
	distinct *index
	// titled has them as "name: title", since every peer may have a "Step 2" with a title of its own.
	titled *index
	owners map[*anchor][]int
	// unreadable peers may define anything.
	unreadable []int
	answers    memo.Map[peerQuery, []*tree]
}

type peerQuery struct {
	file, item string
	cited      sectionref.Ref
}

func newPeerIndex(peers []*tree) *peerIndex {
	x := &peerIndex{peers: peers, owners: map[*anchor][]int{}}
	distinct, titled := map[anchor]*anchor{}, map[anchor]*anchor{}
	add := func(to map[anchor]*anchor, reading anchor, owner int) {
		if to[reading] == nil {
			to[reading] = new(reading)
		}
		x.owners[to[reading]] = append(x.owners[to[reading]], owner)
	}
	for i, peer := range peers {
		if _, err := peer.pages(); err != nil {
			x.unreadable = append(x.unreadable, i)
		}
		for _, a := range peer.index().anchors {
			add(distinct, anchor{name: a.name, form: a.form}, i)
			if a.form == asTitle {
				continue
			}
			if title := a.title(); title != "" {
				add(titled, anchor{name: a.name + ": " + title}, i)
			}
		}
	}
	x.distinct, x.titled = newIndex(slices.Collect(maps.Values(distinct))), newIndex(slices.Collect(maps.Values(titled)))
	x.distinct.tried, x.titled.tried = math.MaxInt, math.MaxInt
	return x
}

// agreeingTitles returns the titled anchors that start with a folded key, or that it starts with.
func (x *peerIndex) agreeingTitles(key string) []*anchor {
	colon := strings.Index(key, ": ")
	if colon < 0 {
		return nil
	}
	anchors := x.titled.prefixedBy(key)
	for end := colon; end < len(key); end++ {
		anchors = append(anchors, x.titled.named(key[:end])...)
	}
	return anchors
}

// resolving returns the first peers in which a citation resolves.
func (x *peerIndex) resolving(cited sectionref.Ref, file string) []*tree {
	cited = sectionref.Ref{Key: cited.Key, Label: cited.Label, Quotation: cited.Quotation}
	return x.answers.Get(peerQuery{file: file, cited: cited}, func() []*tree {
		phrase := cited.Label // the rarer of the two
		if phrase == "" || cited.Quotation {
			phrase = cited.Key
		}
		key := fold(phrase)
		matches := slices.Concat(x.distinct.named(key), x.distinct.named(tokenOf(key)), x.agreeingTitles(key))
		matches = slices.AppendSeq(matches, x.distinct.partialMatches(phrase, key))
		return x.firstOwners(matches, file, func(anchors *index) bool { return anchors.resolves(cited) })
	})
}

// holdingItem returns the first peers of whose sections a folded key can be an item.
func (x *peerIndex) holdingItem(key, file string) []*tree {
	if isBracketedItem(key) {
		return x.peers
	}
	return x.answers.Get(peerQuery{file: file, item: tokenOf(key)}, func() []*tree {
		return x.firstOwners(x.distinct.itemHolders(key), file, func(anchors *index) bool { return anchors.holdsItem(key) })
	})
}

// firstOwners returns the peers that define one of the anchors and pass a test or cannot be read.
// It stops at two, since one may be the tree that asks.
func (x *peerIndex) firstOwners(anchors []*anchor, file string, test func(*index) bool) (found []*tree) {
	positions := slices.Clone(x.unreadable)
	for _, a := range anchors {
		positions = append(positions, x.owners[a]...)
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		if loaded, err := (scope{tree: x.peers[i], file: file}).load(); err != nil || loaded != nil && test(loaded) {
			found = append(found, x.peers[i])
		}
		if len(found) == 2 {
			break
		}
	}
	return found
}
