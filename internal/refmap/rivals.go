package refmap

import (
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
)

// claimantsOf returns the documents that claim a target's number, as seen from a file, if there are several.
func claimantsOf(workspace *project.Workspace, file string, target annotation.Target) []*corpus.Document {
	in, err := workspace.ProjectOf(file)
	if err != nil { // the check has failed on that
		return nil
	}
	if claimants := in.Meant(target, path.Dir(file)); len(claimants) > 1 {
		return claimants
	}
	return nil
}

// mayMean returns the documents that a reference to a shared number may mean: those that have its anchor, or else all.
// It is nil for any other reference.
func mayMean(workspace *project.Workspace, reference *check.Reference) []*corpus.Document {
	claimants := claimantsOf(workspace, reference.Place.File, reference.Target)
	fitting := slices.DeleteFunc(slices.Clone(claimants), func(claimant *corpus.Document) bool {
		page, err := workspace.Library.Page(claimant.Path)
		if err != nil {
			return true
		}
		_, has := page.Anchor(reference.Anchor)
		return !has
	})
	if len(fitting) == 0 {
		return claimants
	}
	return fitting
}

// noteRivals tells each document which others claim its number.
func noteRivals(workspace *project.Workspace, documents []*Referent) []*Referent {
	for _, document := range documents {
		from := document.Path
		if len(document.References) > 0 { // a series' folder need not be inside the project that names it
			from = document.References[0].Place.File
		}
		for _, claimant := range claimantsOf(workspace, from, document.Target) {
			if claimant.Path != document.Path {
				document.Rivals = append(document.Rivals, claimant.Path)
			}
		}
	}
	return documents
}
