package lineage

import (
	"fmt"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
)

// Repointing is a number that led to one document when it was cited, and leads to another now.
type Repointing struct {
	// From is the name that the document had then, and To is that document now, or nil if it has gone.
	From string
	To   *corpus.Document
	// Doubtful is set if both documents had the number then, and nothing shows which was meant.
	Doubtful bool
}

// Message says what has become of a reference that leads to now.
func (r Repointing) Message(now *corpus.Document) string {
	verb, whereabouts := "meant", ""
	if r.Doubtful {
		verb = "may have meant"
	}
	if r.To != nil && r.To.Target != now.Target {
		whereabouts = ", which is now " + r.To.Name()
	}
	return fmt.Sprintf("%s now leads to %s, but this reference %s %s%s", now.Name(), now.Path, verb, r.From, whereabouts)
}

// MayBeRepointed is false for a reference that cannot have been, or where that rule is off.
func MayBeRepointed(in *project.Project, reference *check.Reference) bool {
	leadsToDocument := reference.Target.Kind == annotation.Numbered && reference.Document != nil && reference.Status != resolve.NotFound
	// A duplicate number has a rule of its own.
	return leadsToDocument && len(in.Meant(reference.Target, path.Dir(reference.Place.File))) == 1 && in.Config.Severity(rule.Repointed) > rule.Off
}

// HasSlug is false of a name such as "adr-002.md", which stays the same when another document takes it over.
func HasSlug(name string) bool { return "."+corpus.Slug(name) != path.Ext(name) }

// Repointed asks which document had the cited number in the commit that wrote the citing line.
func (t *Tracer) Repointed(in *project.Project, reference *check.Reference) (Repointing, bool) {
	if !MayBeRepointed(in, reference) {
		return Repointing{}, false
	}
	now := reference.Document
	series := in.Series(now.Target.Series)
	if !t.mayBeWrittenBeside(t.formerHolders(series, now), reference.Place.File, reference.Place.Line) {
		return Repointing{}, false
	}
	names := t.namesOf(series, now.Target.Name, now.Folder())
	commit, committed := t.commitOfLine(reference.Place.File, reference.Place.Line)
	if !committed {
		return Repointing{}, false
	}
	var same string
	var others []Repointing
	for _, then := range t.candidates(names, commit, reference.Anchor) {
		current := t.CurrentDocument(series, then.name, then.page)
		if current == now {
			same = then.name
		} else {
			others = append(others, Repointing{From: then.name, To: current})
		}
	}
	if len(others) == 0 {
		return Repointing{}, false
	}
	if same == "" && len(others) == 1 {
		return others[0], true
	}
	// Of several claimants, one that came with the citing line is the one that it meant.
	added := slices.DeleteFunc(slices.Clone(others), func(other Repointing) bool { return !t.log().adds(commit, other.From) })
	addsSame := same != "" && t.log().adds(commit, same)
	if len(added) == 1 && !addsSame {
		return added[0], true
	}
	others[0].Doubtful = true
	return others[0], len(added) > 0 || !addsSame
}

// candidate is a document as it was in some commit.
type candidate struct {
	name string
	page *markdown.Index
}

// candidates returns those of some files that a commit has or, if only some of them have an anchor, those.
func (t *Tracer) candidates(names []string, commit git.ObjectID, anchor string) []candidate {
	var all, withAnchor []candidate
	for _, name := range names {
		blob := t.blobAt(commit, name)
		if blob == "" {
			continue
		}
		then := candidate{name, t.page(blob)}
		all = append(all, then)
		if _, has := then.page.Anchor(anchor); has {
			withAnchor = append(withAnchor, then)
		}
	}
	if len(withAnchor) > 0 {
		return withAnchor
	}
	return all
}

// CurrentDocument returns the document that a file, which once had this name and text, is now. It is nil if none is known to be.
func (t *Tracer) CurrentDocument(series *corpus.Series, name string, page *markdown.Index) *corpus.Document {
	_, title := corpus.SplitTitle(page.Title(), series.Name)
	titled := t.Titled(series, title)
	hasSlug := HasSlug(name)
	if there := series.At(name); there != nil && (hasSlug || len(titled) != 1) {
		return there
	}
	if len(titled) == 1 {
		return titled[0]
	}
	if slugged := t.index(series).bySlug[corpus.Slug(name)]; hasSlug && len(slugged) == 1 {
		return slugged[0]
	}
	move, _ := t.Moved(name)
	moved := series.At(move.To)
	// Short documents from one template look like a rename to git, so the number must agree too.
	if was, ok := series.Claim(name); ok && moved != nil && moved.Target == was.Target {
		return moved
	}
	return nil
}
