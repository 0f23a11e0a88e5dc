package numbers

import (
	"cmp"
	"maps"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
)

// origins traces claims back to their branches' merge bases. Every pair of claims is compared, so all that is costly is done once.
type origins struct {
	*Survey
	// contested holds the claims to each number that has several.
	contested map[string][]*claim
	// graph is nil until two branches must be compared. The working tree is in it as checkedOut.
	graph      *git.Graph
	checkedOut git.ObjectID
	bases      map[git.ObjectID]*place
	ancestors  map[descent]*corpus.Document
}

// descent is a claim, and a commit in its history.
type descent struct {
	claim *claim
	base  git.ObjectID
}

// renamed reports whether two names come from one document in their branches' merge base.
// Likeness of text would not do: two new documents from one template are much alike.
func (o *origins) renamed(a, b *claim) (bool, error) {
	if slices.ContainsFunc(a.places, func(on *place) bool { return slices.Contains(b.places, on) }) {
		return false, nil
	}
	if err := o.readGraph(); err != nil {
		return false, err
	}
	base, related := o.graph.MergeBase(o.tipOf(a), o.tipOf(b))
	if !related {
		return false, nil
	}
	ancestor, err := o.ancestor(descent{a, base})
	if ancestor == nil {
		return false, err
	}
	other, err := o.ancestor(descent{b, base})
	return ancestor == other, err
}

func (o *origins) tipOf(name *claim) git.ObjectID { return cmp.Or(name.places[0].commit, o.checkedOut) }

func (o *origins) readGraph() (err error) {
	if o.graph != nil {
		return nil
	}
	tips := map[git.ObjectID]bool{}
	for _, claims := range o.contested {
		for _, name := range claims {
			tips[name.places[0].commit] = true
		}
	}
	if tips[""] {
		o.checkedOut, err = o.head()
		if err != nil {
			return err
		}
		delete(tips, "")
		tips[o.checkedOut] = true
	}
	o.graph, err = o.workTree.Graph(slices.Sorted(maps.Keys(tips)))
	return err
}

// ancestor returns nil if the claim minted its number after the commit.
func (o *origins) ancestor(of descent) (*corpus.Document, error) {
	if ancestor, known := o.ancestors[of]; known {
		return ancestor, nil
	}
	if o.bases[of.base] == nil {
		base, err := o.placeAt("", of.base)
		if err != nil {
			return nil, err
		}
		o.bases[of.base] = base
	}
	o.ancestors[of] = o.bases[of.base].ancestorOf(of.claim.Document, of.claim.places[0])
	return o.ancestors[of], nil
}
