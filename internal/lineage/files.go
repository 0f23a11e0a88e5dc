package lineage

import (
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/markdown"
)

// Move is a file that is no longer where it was.
type Move struct {
	// To is its name now, or empty if it was deleted.
	From, To string
	// Commit is the one in which it left From.
	Commit git.ObjectID
}

// Moved says what became of a file that is missing, and false if there never was one of that name.
func (t *Tracer) Moved(name string) (Move, bool) {
	departure, ok := t.lastDeparture(name)
	if !ok {
		return Move{}, false
	}
	return t.follow(departure), true
}

func (t *Tracer) lastDeparture(name string) (git.FileChange, bool) {
	departures := t.departuresFrom(name)
	if i := slices.IndexFunc(departures, func(change git.FileChange) bool { return change.From == name }); i >= 0 {
		return departures[i], true
	}
	return git.FileChange{}, false
}

// follow goes from rename to rename until it reaches a file that exists.
func (t *Tracer) follow(departure git.FileChange) Move {
	move := Move{From: departure.From, Commit: departure.Commit}
	for range maxSteps {
		name := t.destination(departure)
		if name == "" || t.workspace.Has(name) {
			move.To = name
			break
		}
		var ok bool
		if departure, ok = t.lastDeparture(name); !ok {
			break
		}
	}
	return move
}

func (t *Tracer) destination(departure git.FileChange) string {
	if departure.Commit == "" {
		return departure.To
	}
	for _, rename := range t.log().renamesIn(departure.Commit) {
		if rename.From == departure.From {
			return rename.To
		}
	}
	return ""
}

// FormerClaimant is a document that once had a number.
type FormerClaimant struct {
	Move
	// Page is how it read when it last had it.
	Page *markdown.Document
}

// FormerClaimants lists the files that have given up a number of a series, the latest first.
func (t *Tracer) FormerClaimants(series, number string, folders []string) []FormerClaimant {
	var former []FormerClaimant
	for _, departure := range t.departuresFrom(folders...) {
		if slices.ContainsFunc(folders, func(folder string) bool {
			document, ok := corpus.Claim(series, folder, departure.From)
			return ok && document.Target.Name == number
		}) {
			former = append(former, FormerClaimant{t.follow(departure), t.page(departure.Before)})
		}
	}
	return former
}
