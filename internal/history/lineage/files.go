package lineage

import (
	"github.com/refcheck/ref-check/internal/git"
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
	if len(departures) > 0 {
		return departures[0], true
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
	return t.log().renamesIn(departure.Commit).byFrom[departure.From].To
}
