package baseline

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
)

// LinkChange is what happened to a link since the base.
type LinkChange string

// The changes. A link has the first that is true of it.
const (
	Added          LinkChange = "added"
	Removed        LinkChange = "removed"
	CodeChanged    LinkChange = "code"
	SectionChanged LinkChange = "section"
)

// TouchedLink is a reference that a change touches.
type TouchedLink struct {
	// Reference has its place and binding in the base if it was removed. It is always resolved in the working tree.
	*check.Reference
	Change LinkChange
	// Was is the reference in the base, and nil if it was added.
	Was *check.Reference
	// SectionChanged reports whether what it cites has other words, or has come or gone, whatever Change is.
	SectionChanged bool
}

// LostItsSection reports whether the base has what the link cites, and the working tree does not.
func (l TouchedLink) LostItsSection() bool {
	return l.Was != nil && l.Was.Status != resolve.NotFound && l.Status == resolve.NotFound && l.SectionChanged
}

// LinkComparison compares the references of the working tree with those of a commit.
type LinkComparison struct {
	*comparison
	passages passages
}

// NewLinkComparison returns a comparison that has read nothing yet.
func NewLinkComparison(working *project.Workspace, base *snapshot.Snapshot, backends []attach.Backend) *LinkComparison {
	return &LinkComparison{comparison: &comparison{working: working, base: base, backends: backends, resolver: resolve.New(base.Workspace, backends)}}
}

// MayTouch reports whether a reference is worth binding. It is safe for concurrent use.
func (l *LinkComparison) MayTouch(reference *check.Reference) bool {
	if !l.isSame(reference.Place.File) || reference.Status == resolve.NotFound || reference.Path != "" && !l.isSame(reference.Path) {
		return true
	}
	// Its number may have meant another document, which has gone.
	return reference.Document != nil && resolvedIn(l.base.Workspace, l.resolver, reference).Path != reference.Path
}

// Touched returns the links that differ from the base, in the order of their places. The result must hold
// every reference, bound if MayTouch accepts it, and gains what could not be read.
func (l *LinkComparison) Touched(result *check.Result) ([]TouchedLink, error) {
	before, err := l.scanEdited()
	if err != nil {
		return nil, err
	}
	l.formerNames = l.base.Renames(l.working.Repository, addedFiles(result, l.base))
	var links []TouchedLink
	var edited []*check.Reference
	for _, reference := range result.References {
		if !l.isSame(reference.Place.File) {
			edited = append(edited, reference)
			continue
		}
		was := resolvedIn(l.base.Workspace, l.resolver, reference)
		if l.citesOtherWords(was, reference) {
			links = append(links, TouchedLink{reference, SectionChanged, was, true})
		}
	}
	links = append(links, l.compareEdited(before, edited)...)
	slices.SortStableFunc(links, func(a, b TouchedLink) int { return a.Place.Compare(b.Place) })
	result.Unreadable = append(result.Unreadable, l.unreadable...)
	result.Finish()
	return links, nil
}

// scanEdited returns the references in the base's files that have since changed or gone.
func (l *LinkComparison) scanEdited() ([]*check.Reference, error) {
	names, err := discover.ForScan.Among(l.base.Workspace, ".", l.base.Files)
	if err != nil {
		return nil, err
	}
	parallel.Map(names, l.isSame)
	options := check.Options{Backends: l.backends, KeepReferences: true, Bind: check.BindAll, Floor: rule.Broken}
	result, err := check.New(l.base.Workspace, options).Files(slices.DeleteFunc(names, l.isSame))
	if err != nil {
		return nil, err
	}
	for _, failure := range result.Unreadable {
		l.failed(failure)
	}
	return result.References, nil
}

func (l *LinkComparison) compareEdited(before, after []*check.Reference) (links []TouchedLink) {
	old := l.linkEnds(before, l.base.Workspace, func(name string) string { return name })
	now := l.linkEnds(after, l.working, l.formerName)
	pairEnds(old, now)
	for _, is := range now {
		if is.other == nil {
			was := resolvedIn(l.base.Workspace, l.resolver, is.Reference)
			links = append(links, TouchedLink{is.Reference, Added, nil, l.citesOtherWords(was, is.Reference)})
			continue
		}
		link := TouchedLink{is.Reference, SectionChanged, is.other.Reference, l.citesOtherWords(is.other.Reference, is.Reference)}
		if is.key.code != is.other.key.code {
			link.Change = CodeChanged
		}
		if link.Change == CodeChanged || link.SectionChanged {
			links = append(links, link)
		}
	}
	resolver := resolve.New(l.working, l.backends)
	for _, was := range old {
		if was.other == nil {
			gone := resolvedIn(l.working, resolver, was.Reference)
			links = append(links, TouchedLink{gone, Removed, was.Reference, l.citesOtherWords(was.Reference, gone)})
		}
	}
	return links
}

// linkEnds describes the references of one side. Former gives a file's name in the base.
func (l *LinkComparison) linkEnds(references []*check.Reference, side *project.Workspace, former func(string) string) []*linkEnd {
	citing := check.ByFile(references)
	return slices.Concat(parallel.Map(slices.Sorted(maps.Keys(citing)), func(name string) (ends []*linkEnd) {
		file, err := side.Read(name)
		if err != nil { // it has gone since it was checked
			return nil
		}
		code := newCode(name, bytes.Clone(file.Text), citing[name])
		for _, reference := range citing[name] {
			ends = append(ends, newLinkEnd(reference, former(name), code.digestOf(reference), l.passages.of(side.Library, reference).body))
		}
		return ends
	})...)
}

// resolvedIn returns a reference as it would be on the other side.
func resolvedIn(side *project.Workspace, resolver *resolve.Resolver, reference *check.Reference) *check.Reference {
	other := *reference
	other.Worst = rule.Off
	if in := projectOf(side, reference.Place.File); in != nil && refmap.CitesFile(reference) {
		other.Resolution = resolver.Resolve(resolve.Citation{Project: in, Dir: path.Dir(reference.Place.File), Target: reference.Target, Anchor: reference.Anchor})
	}
	return &other
}
