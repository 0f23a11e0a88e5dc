package engine

import (
	"cmp"
	"hash/maphash"
	"maps"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// citations holds which files cite what.
type citations struct {
	targets map[targetKey]*citedTarget
	byFile  map[string][]citation
	seed    maphash.Seed
}

// citation is an annotation, from its tag to the end of its target and relation.
type citation struct {
	span   source.Span
	target *citedTarget
}

// targetKey is shared by the references that mean the same, and that led to the same text.
type targetKey struct {
	// dir is the citing file's folder or, where that makes no difference, its project's root.
	dir    string
	target annotation.Target
	anchor string
	// label is the document that the text of a link names, if any.
	label annotation.Target
	// path is the file that was reached.
	path string
	// sound is set if the reference has no finding for as long as it leads to a section with this hash.
	sound   bool
	section uint64
}

type citedTarget struct {
	targetKey
	// reached is path, and tried the files that the reference may lead to, with symbolic links followed.
	reached string
	tried   []string
	citers  map[string]bool
}

func newCitations() citations {
	return citations{map[targetKey]*citedTarget{}, map[string][]citation{}, maphash.MakeSeed()}
}

func (c *citations) remove(file string) {
	for _, cited := range c.byFile[file] {
		delete(cited.target.citers, file)
		if len(cited.target.citers) == 0 {
			delete(c.targets, cited.target.targetKey)
		}
	}
	delete(c.byFile, file)
}

// add notes references, and returns the files that their new targets depend on.
func (c *citations) add(workspace *project.Workspace, references []*check.Reference) (tried []string) {
	for _, reference := range references {
		file := reference.Place.File
		in, err := workspace.ProjectOf(file)
		if err != nil { // the file could not have been checked
			continue
		}
		key := c.keyOf(in, reference)
		if c.targets[key] == nil {
			c.targets[key] = newCitedTarget(workspace, in, key)
			tried = append(tried, c.targets[key].tried...)
		}
		c.targets[key].citers[file] = true
		c.byFile[file] = append(c.byFile[file], citation{reference.Head(), c.targets[key]})
	}
	return tried
}

func (c *citations) keyOf(in *project.Project, reference *check.Reference) targetKey {
	key := targetKey{dir: in.Root, target: reference.Target, anchor: reference.Anchor, path: reference.Path}
	if reference.Target.Kind == annotation.Path {
		key.dir = path.Dir(reference.Place.File)
	}
	if reference.Label != nil {
		key.label = reference.Label.Target
	}
	// A heading's words and a link's text are matched against the whole page.
	inWords := reference.AnchorForm == annotation.Heading || reference.AnchorForm == annotation.OpenHeading
	if !inWords && reference.Label == nil {
		key.section, key.sound = c.soundness(&reference.Resolution)
	}
	return key
}

func (c *citations) soundness(resolution *resolve.Resolution) (section uint64, sound bool) {
	sound = resolution.Status == resolve.Resolved && len(resolution.Problems) == 0
	if sound && resolution.Section != nil {
		section = maphash.Bytes(c.seed, resolution.Page.TextOf(resolution.Section))
	}
	return section, sound
}

func newCitedTarget(workspace *project.Workspace, in *project.Project, key targetKey) *citedTarget {
	target := &citedTarget{targetKey: key, citers: map[string]bool{}}
	if key.path != "" {
		target.reached = workspace.RealName(key.path)
	}
	label := resolve.Citation{Project: in, Dir: key.dir, Target: key.label}
	for _, name := range slices.Concat(key.citation(in).Candidates(), label.Candidates(), []string{cmp.Or(key.path, ".")}) {
		target.tried = append(target.tried, name, workspace.RealName(name))
	}
	if document := in.DocumentIn(key.path); document != nil {
		target.tried = append(target.tried, document.Path)
	}
	slices.Sort(target.tried)
	target.tried = slices.Clone(slices.Compact(target.tried))
	return target
}

func (k targetKey) citation(in *project.Project) resolve.Citation {
	return resolve.Citation{Project: in, Dir: k.dir, Target: k.target, Anchor: k.anchor}
}

// addAffected adds to stale the files whose findings may differ now that some files have changed.
// If one of those may be new or gone, it may be what a message about a missing file suggests.
func (c *citations) addAffected(stale map[string]bool, workspace *project.Workspace, changed map[string]bool, mayBeNew bool) {
	resolver := resolve.New(workspace, nil) // a symbol is then unchecked, so its citers are checked again
	for _, target := range c.targets {
		switch {
		case mayBeNew && target.target.Kind == annotation.Path && target.path == "":
		case !slices.ContainsFunc(target.tried, func(name string) bool { return changed[name] }):
			continue
		case target.sound && c.stillSound(workspace, resolver, target.targetKey):
			continue
		}
		maps.Copy(stale, target.citers)
	}
}

func (c *citations) stillSound(workspace *project.Workspace, resolver *resolve.Resolver, key targetKey) bool {
	in, err := workspace.ProjectAt(key.dir)
	if err != nil {
		return false
	}
	resolution := resolver.Resolve(key.citation(in))
	section, sound := c.soundness(&resolution)
	return sound && section == key.section && resolution.Path == key.path
}

// Citer is an annotation that cites something.
type Citer struct {
	// File is absolute. Span runs from the tag to the end of the target and relation.
	File string
	Span source.Span
	// Anchor is the one that it cites.
	Anchor string
}

// Citers returns the annotations that lead to a file, in order.
func (s *Session) Citers(file string) (citers []Citer) {
	if s.index == nil {
		return nil
	}
	name, _ := s.index.repository.Name(file)
	citing := map[string]bool{}
	for _, target := range s.index.citations.targets {
		if target.reached == name {
			maps.Copy(citing, target.citers)
		}
	}
	for _, from := range sortedKeys(citing) {
		for _, cited := range s.index.citations.byFile[from] {
			if cited.target.reached == name {
				citers = append(citers, Citer{s.index.repository.Abs(from), cited.span, cited.target.anchor})
			}
		}
	}
	return citers
}
