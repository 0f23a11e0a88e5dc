// Package rename works out the edits that give a heading, a document or a file another name and keep every link whole.
// It writes nothing.
//
// Each sort of rename only says what it changes itself. All else follows from one rule: every citation is read
// against the repository as it will be, and respelled if it would no longer lead where it did.
package rename

import (
	"errors"
	"maps"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// Plan is all that a rename does. Its lists are sorted, and name files as they are before it.
type Plan struct {
	// Changes are edits of text files.
	Changes []edit.Change
	// Moves has an entry for each file that moves, and none for a folder.
	Moves []edit.Move
	// Symlinks are the symbolic links that must point elsewhere. The text of each is its target.
	Symlinks []edit.Change
	// Left holds the citations that the rename affects but does not change.
	Left []Left
	// Unreadable holds what could not be read, and so may still have the old name.
	Unreadable []error
}

// Left is a citation that is left alone.
type Left struct {
	source.Place
	Raw    string `json:"raw"`
	Reason string `json:"reason"`
}

// Patch returns the plan as one patch for git apply. PathOf gives the name by which the patch knows a file.
func (p *Plan) Patch(pathOf func(name string) string) (string, error) {
	patch, failures := edit.Patch(slices.Concat(p.Changes, p.Symlinks), pathOf, p.Moves...)
	return patch, errors.Join(failures...)
}

// Renamer answers one request.
type Renamer struct {
	workspace *project.Workspace
	backends  []attach.Backend

	moves moves
	// own holds the edits that the rename makes whatever cites what.
	own map[string][]source.Edit
	// redirect is nil unless citers are sent somewhere else.
	redirect func(*check.Reference, place) (place, bool)
	// heading is nil unless one is renamed.
	heading *headingChange
	// files holds those that are edited, and listed the names of all.
	files  map[string]*edit.File
	listed []string
}

// New returns a renamer, of which one method may be called.
func New(workspace *project.Workspace, backends []attach.Backend) *Renamer {
	return &Renamer{workspace: workspace, backends: backends, moves: moves{}, own: map[string][]source.Edit{}, files: map[string]*edit.File{}}
}

// maxPasses bounds how long a chain of headings that hold one another's names is followed.
const maxPasses = 8

// plan respells until nothing changes, since a heading that holds a citation gets a new anchor when that is respelled.
func (r *Renamer) plan() (*Plan, error) {
	plan := &Plan{}
	all, err := r.listFiles()
	if err != nil {
		return nil, err
	}
	plan.Symlinks = r.followSymlinks(all)
	plan.Moves = r.moves.ofFiles(all)
	citers, err := r.readCiters(plan)
	if err != nil {
		return nil, err
	}
	if err := r.followConfigurations(all); err != nil {
		return nil, err
	}
	edits := r.own
	for range maxPasses {
		next, err := r.respellAll(citers, edits, plan)
		if err != nil {
			return nil, err
		}
		if maps.EqualFunc(next, edits, slices.Equal) {
			for _, name := range slices.Sorted(maps.Keys(edits)) {
				plan.Changes = append(plan.Changes, edit.Change{File: r.files[name], Edits: edits[name]})
			}
			return plan, nil
		}
		edits = next
	}
	return nil, errors.New("headings here hold links to one another, so their anchors never settle")
}

// respellAll returns all the edits that are needed in the repository which the given ones make, and sets plan.Left.
func (r *Renamer) respellAll(citers []*citer, edits map[string][]source.Edit, plan *Plan) (map[string][]source.Edit, error) {
	after, err := r.future(edits, plan.Moves)
	if err != nil {
		return nil, err
	}
	next := maps.Clone(r.own)
	plan.Left = nil
	for _, citing := range citers {
		s := &speller{Renamer: r, citer: citing, after: after}
		if err := s.respell(); err != nil {
			return nil, err
		}
		plan.Left = append(plan.Left, s.left...)
		if len(s.edits) > 0 {
			next[citing.Path] = merged(r.own[citing.Path], s.edits)
		}
	}
	slices.SortFunc(plan.Left, func(a, b Left) int { return a.Compare(b.Place) })
	return next, r.workspace.Context().Err()
}

// merged returns edits in order, without those that overlap one of own or an earlier one.
func merged(own, others []source.Edit) []source.Edit {
	others = slices.DeleteFunc(others, func(other source.Edit) bool { return edit.Removes(own, other.Span.Start) })
	all := slices.Concat(own, others)
	slices.SortStableFunc(all, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	var kept []source.Edit
	for _, change := range all {
		if last := len(kept) - 1; last < 0 || change.Span.Start >= kept[last].Span.End && change != kept[last] {
			kept = append(kept, change)
		}
	}
	return kept
}

// open reads a file that is to be edited, whose text was seen before.
func (r *Renamer) open(name string, seen []byte) (*edit.File, error) {
	if file := r.files[name]; file != nil {
		return file, nil
	}
	file, err := edit.Reread(r.workspace.Repository, name, seen)
	if err != nil {
		return nil, err
	}
	r.files[name] = file
	return file, nil
}

// change adds edits of the rename's own.
func (r *Renamer) change(name string, seen []byte, edits ...source.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	r.own[name] = merged(r.own[name], edits)
	_, err := r.open(name, seen)
	return err
}
