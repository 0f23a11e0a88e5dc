package rename

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/markdown"
)

// repoint sends the citers of old, which need not exist any more, to something that does. No document changes.
func (r *Renamer) repoint(old, to operand) (*Plan, error) {
	if !to.exists() {
		if to.Anchor != "" && old.exists() && old.Path == to.Path {
			return nil, fmt.Errorf("%w; to rename the heading, give its new words as NEW", to.whyMissing())
		}
		if !old.exists() && to.Anchor == "" {
			return nil, old.whyMissing()
		}
		return nil, to.whyMissing()
	}
	if r.isSame(old, place{to.Path, to.Anchor}) {
		return nil, errors.New("OLD and NEW lead to the same place")
	}
	cited := false
	r.redirect = func(reference *check.Reference, at place) (place, bool) {
		// A document's own title and table of contents still mean what they say, and so does its successor's word about it.
		if file := reference.Place.File; old.exists() && file == r.workspace.RealName(old.Path) || old.Anchor == "" && file == r.workspace.RealName(to.Path) {
			return place{}, false
		}
		// A whole document's citers keep their anchors.
		keepsAnchor := old.Anchor == "" && to.Anchor == ""
		if keepsAnchor {
			at.anchor = ""
		}
		isSameNumber := old.Path == "" && reference.Path == "" && old.Target.Kind == annotation.Numbered && reference.Target == old.Target
		if !r.isSame(old, at) && (!isSameNumber || markdown.Fold(at.anchor) != markdown.Fold(old.Anchor)) {
			return place{}, false
		}
		cited = true
		if keepsAnchor {
			return place{to.Path, reference.Anchor}, true
		}
		return place{to.Path, to.Anchor}, true
	}
	plan, err := r.plan()
	if err == nil && !cited && !old.exists() {
		return nil, old.whyMissing()
	}
	return plan, err
}

// isSame reports whether an operand leads to a place, by any of its names.
func (r *Renamer) isSame(old operand, at place) bool {
	inFile := old.Path != "" && at.path != "" && r.workspace.RealName(at.path) == r.workspace.RealName(old.Path)
	if old.Path == "" && old.Target.Kind == annotation.Path {
		inFile = slices.ContainsFunc(append(old.Bases(), old.Dir), func(base string) bool { return path.Join(base, old.Target.Name) == at.path })
	}
	if !inFile || markdown.Fold(at.anchor) == markdown.Fold(old.Anchor) {
		return inFile
	}
	return old.Section != nil && namesHeading(old.Page, old.Anchor) && namesHeading(old.Page, at.anchor) && old.Page.SectionNamed(at.anchor) == old.Section
}
