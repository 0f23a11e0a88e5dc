package numbers

import (
	"maps"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
)

// Collision is a number that several documents claim.
type Collision struct {
	// Target is the series and the number.
	Target string `json:"target"`
	// Name is the target as the repository writes it.
	Name      string     `json:"-"`
	Claimants []Claimant `json:"claimants"`
}

// Claimant is one document, which may have other names on other branches.
type Claimant struct {
	Path     string   `json:"path"`
	Branches []string `json:"branches"`
}

// claim is a file name, and the places that have it.
type claim struct {
	*corpus.Document
	places []*place
}

// Collisions returns every number that several documents claim.
func (s *Survey) Collisions() ([]Collision, error) {
	return s.collisions(s.places, func(string) bool { return true })
}

// MintedCollisions counts the documents that have taken a number in the working tree since base,
// its merge base with trunk, and returns the collisions over those numbers.
func (s *Survey) MintedCollisions(trunk string, base git.ObjectID) (minted int, collisions []Collision, err error) {
	before, err := s.placeAt("", base)
	if err != nil {
		return 0, nil, err
	}
	numbers := map[string]bool{}
	for _, document := range s.places[0].documents {
		if before.ancestorOf(document, s.places[0]) == nil {
			numbers[document.Target.Name] = true
			minted++
		}
	}
	ownBranches := s.ownCopies(trunk)
	others := slices.DeleteFunc(slices.Clone(s.places), func(on *place) bool { return slices.Contains(ownBranches, on.name) })
	collisions, err = s.collisions(others, func(number string) bool { return numbers[number] })
	return minted, collisions, err
}

func (s *Survey) collisions(places []*place, wanted func(number string) bool) ([]Collision, error) {
	byNumber := claimsIn(places)
	maps.DeleteFunc(byNumber, func(number string, seen []*claim) bool { return len(seen) == 1 || !wanted(number) })
	numbers := slices.SortedFunc(maps.Keys(byNumber), corpus.CompareNumbers)
	collisions := make([]Collision, len(numbers))
	origins := &origins{Survey: s, contested: byNumber, bases: map[git.ObjectID]*place{}, ancestors: map[descent]*corpus.Document{}}
	for i, number := range numbers {
		seen := byNumber[number]
		claimants, err := origins.claimants(seen)
		if err != nil {
			return nil, err
		}
		collisions[i] = Collision{seen[0].Target.String(), seen[0].Name(), claimants}
	}
	return slices.DeleteFunc(collisions, func(collision Collision) bool { return len(collision.Claimants) < 2 }), nil
}

// claimsIn groups documents by number and then by file name, so that a move to another folder changes nothing.
func claimsIn(places []*place) map[string][]*claim {
	byNumber := map[string][]*claim{}
	for _, on := range places {
		for _, document := range on.documents {
			seen := byNumber[document.Target.Name]
			i := slices.IndexFunc(seen, func(other *claim) bool {
				return sameName(other.Document, document) && other.places[len(other.places)-1] != on
			})
			if i < 0 {
				byNumber[document.Target.Name] = append(seen, &claim{document, []*place{on}})
			} else {
				seen[i].places = append(seen[i].places, on)
			}
		}
	}
	return byNumber
}

// claimants joins the names of one number that are the same document.
func (o *origins) claimants(seen []*claim) ([]Claimant, error) {
	var documents []*claim
	for _, name := range seen {
		document, err := o.sameDocument(documents, name)
		switch {
		case err != nil:
			return nil, err
		case document == nil:
			documents = append(documents, name)
		default:
			document.places = append(document.places, name.places...)
		}
	}
	documents = slices.DeleteFunc(slices.Clone(documents), func(one *claim) bool {
		return !slices.ContainsFunc(documents, func(other *claim) bool { return other != one && one.SharesNumbering(other.Document) })
	})
	claimants := make([]Claimant, len(documents))
	for i, document := range documents {
		claimants[i].Path = document.Path
		for _, on := range document.places {
			claimants[i].Branches = append(claimants[i].Branches, on.name)
		}
	}
	return claimants, nil
}

// sameDocument returns nil unless a name is another for one of some documents.
func (o *origins) sameDocument(documents []*claim, name *claim) (*claim, error) {
	for _, document := range documents {
		if same, err := o.renamed(document, name); same || err != nil {
			return document, err
		}
	}
	return nil, nil
}

// ancestorOf returns the document here that one in a later place is a version of, or nil if that one minted its number.
// It has the same number, and either the same name or one that has gone, and not merely to another number.
func (p *place) ancestorOf(document *corpus.Document, later *place) *corpus.Document {
	var renamed *corpus.Document
	for _, earlier := range p.documents {
		switch {
		case earlier.Target != document.Target, earlier.Owner != document.Owner:
		case sameName(earlier, document):
			return earlier
		case !later.has(earlier) && !p.renumbered(earlier, later):
			renamed = earlier
		}
	}
	return renamed
}

func (p *place) renumbered(document *corpus.Document, later *place) bool {
	return slices.ContainsFunc(later.documents, func(other *corpus.Document) bool {
		return other.Target != document.Target && corpus.Slug(other.Path) == corpus.Slug(document.Path) && !p.has(other)
	})
}

func (p *place) has(document *corpus.Document) bool {
	return slices.ContainsFunc(p.documents, func(other *corpus.Document) bool { return sameName(other, document) })
}

func sameName(a, b *corpus.Document) bool {
	return corpus.BaseName(a.Path) == corpus.BaseName(b.Path) && a.Owner == b.Owner
}
