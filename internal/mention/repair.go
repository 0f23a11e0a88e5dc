package mention

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// Proposal is a set of changes, none of which is saved.
type Proposal struct {
	Changes []edit.Change
	// Left counts the dead mentions that have no confident repair, and Protected those in numbered documents and generated files.
	Left, Protected int
	Unreadable      []error
}

// Repairs returns the confident repairs of the mentions that are not found. It weighs the evidence as --fix does.
func (f *Finder) Repairs(listing *Listing) *Proposal {
	proposal := &Proposal{Unreadable: listing.Unreadable}
	fixer := fix.New(f.workspace, &check.Result{}, f.backends)
	for _, t := range listing.Texts {
		dead := slices.DeleteFunc(slices.Clone(t.Mentions), func(m Mention) bool { return m.Status != resolve.NotFound })
		if len(dead) == 0 {
			continue
		}
		if t.IsGenerated() || t.Project().DocumentAt(t.Path) != nil {
			proposal.Protected += len(dead)
			continue
		}
		proposal.add(t, func(file *edit.File) (edits []source.Edit) {
			for i := range dead {
				repair := t.repair(file, &dead[i], fixer)
				if repair == nil {
					proposal.Left++
				}
				edits = append(edits, repair...)
			}
			return edits
		})
	}
	return proposal
}

// add reads a file's saved bytes, and adds the edits that work gives for them.
func (p *Proposal) add(t *Text, work func(*edit.File) []source.Edit) {
	file, err := edit.Reread(t.finder.workspace.Repository, t.Path, t.Text)
	if err != nil {
		p.Unreadable = append(p.Unreadable, err)
		return
	}
	edits := work(file)
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	if len(edits) > 0 {
		p.Changes = append(p.Changes, edit.Change{File: file, Edits: slices.Compact(edits)})
	}
}

func (t *Text) repair(file *edit.File, m *Mention, fixer *fix.Fixer) []source.Edit {
	reference := m.Reference
	if m.Target.Kind == annotation.Path {
		reference.Target.Name = source.Relative(t.Project().Root, m.Named)
		if m.Style.Own {
			reference.Target.Name = edit.DottedPath(t.dir(), m.Named)
		}
	}
	return fixer.ConfidentEdits(t.Project(), file, &reference, func(to edit.Destination, name string) ([]source.Edit, bool) {
		if m.Target.Kind == annotation.Path {
			to.Target = m.PathTo(name, t.Path)
		}
		if name == "" || t.tellsOfChange(m, to) {
			return nil, false
		}
		return append(m.Respell(file, to), t.linkTextRepairs(file, m, name, to)...), true
	})
}

// tellsOfChange reports whether the old name is the point of the sentence: in a changelog, or beside the new name.
func (t *Text) tellsOfChange(m *Mention, to edit.Destination) bool {
	if m.IsAddress {
		return false
	}
	if name := strings.ToLower(path.Base(t.Path)); strings.HasPrefix(name, "changelog") || strings.HasPrefix(name, "history") {
		return true
	}
	line := source.Span{Start: t.LineStart(m.Span.Start), End: t.LineEnd(m.Span.End)}
	return slices.ContainsFunc(t.within(line), func(other Mention) bool {
		return other.Target == to.Target && (to.Target != m.Target || other.Anchor == to.Anchor)
	})
}

// linkTextRepairs keeps a link's text in step where it repeats the path.
func (t *Text) linkTextRepairs(file *edit.File, m *Mention, name string, to edit.Destination) (edits []source.Edit) {
	for i := range t.echoes {
		echo := &t.echoes[i]
		if !slices.ContainsFunc(m.LinkTexts, func(words source.Span) bool { return words.Contains(echo.Span.Start) }) {
			continue
		}
		same := edit.Destination{Target: echo.PathTo(name, t.Path), Anchor: echo.Anchor}
		if echo.Anchor == m.Anchor {
			same.Anchor = cmp.Or(to.Anchor, echo.Anchor)
		}
		edits = append(edits, echo.Respell(file, same)...)
	}
	return edits
}
