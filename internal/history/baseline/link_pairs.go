package baseline

import (
	"strings"

	"github.com/refcheck/ref-check/internal/check"
)

// linkEnd is a reference in an edited file, on either side.
type linkEnd struct {
	*check.Reference
	key linkKey
	// other is the same link on the other side, or nil.
	other *linkEnd
}

// linkKey is what is known of a link, in terms that the two sides share. A pass compares a part of it.
type linkKey struct {
	// file is the name in the base.
	file, construct        string
	cited, relation, gloss string
	code, passage          digest
}

func newLinkEnd(reference *check.Reference, file string, code, passage digest) *linkEnd {
	key := linkKey{
		file: file, cited: reference.Target.WithAnchor(reference.Anchor), gloss: reference.Gloss, code: code, passage: passage,
	}
	key.relation = strings.ToLower(reference.Relation)
	if construct := reference.Binding.Construct; construct != nil {
		key.construct = construct.Name
	}
	return &linkEnd{Reference: reference, key: key}
}

// pairEnds finds each link on both sides, from the surest evidence to the weakest.
func pairEnds(old, now []*linkEnd) {
	passes := []func(linkKey) (linkKey, bool){
		// Nothing differs, but perhaps the section.
		func(k linkKey) (linkKey, bool) { k.passage = digest{}; return k, true },
		// The code was edited.
		func(k linkKey) (linkKey, bool) { k.passage, k.code = digest{}, digest{}; return k, true },
		// The gloss was reworded.
		func(k linkKey) (linkKey, bool) { k.passage, k.gloss = digest{}, ""; return k, true },
		// The code went to another file.
		func(k linkKey) (linkKey, bool) { k.passage, k.file = digest{}, ""; return k, true },
		// The construct was renamed, or the annotation is on another.
		func(k linkKey) (linkKey, bool) {
			k.passage, k.code, k.construct = digest{}, digest{}, ""
			return k, true
		},
		// The code was edited and the gloss reworded.
		func(k linkKey) (linkKey, bool) { k.passage, k.code, k.gloss = digest{}, digest{}, ""; return k, true },
		// The same text is cited by another name.
		func(k linkKey) (linkKey, bool) {
			k.cited, k.code, k.gloss = "", digest{}, ""
			return k, k.passage != digest{}
		},
		// The code went to another file and was edited.
		func(k linkKey) (linkKey, bool) {
			k.passage, k.code, k.file = digest{}, digest{}, ""
			return k, k.construct != "" || k.gloss != ""
		},
	}
	for _, pass := range passes {
		keyIfFree := func(end *linkEnd) (linkKey, bool) {
			key, usable := pass(end.key)
			return key, usable && end.other == nil
		}
		pairUp(old, now, keyIfFree, func(was, is *linkEnd) bool {
			is.other, was.other = was, is
			return true
		})
	}
}
