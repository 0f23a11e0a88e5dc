package lineage

import (
	"github.com/refcheck/ref-check/internal/git"
)

// MissingFile is a file that is no longer where it was.
type MissingFile struct {
	// To is its name now, or empty if it was deleted.
	From, To string
	// Commit is the one in which it left From.
	Commit git.ObjectID
}

// Moved says what became of a file that is missing, and false if there never was one of that name.
func (t *Tracer) Moved(name string) (MissingFile, bool) {
	departures := t.departuresFrom(name)
	if len(departures) == 0 {
		return MissingFile{}, false
	}
	return t.follow(departures[0]), true
}

// follow goes from rename to rename until it reaches a file that exists.
func (t *Tracer) follow(departure git.FileChange) MissingFile {
	missing := MissingFile{From: departure.From, Commit: departure.Commit}
	for range maxSteps {
		name := t.renamesIn(departure.Commit).byFrom[departure.From].To
		if name == "" || t.workspace.Has(name) {
			missing.To = name
			break
		}
		later := t.departuresFrom(name)
		if len(later) == 0 {
			break
		}
		departure = later[0]
	}
	return missing
}
