package git

import (
	"fmt"
	"strings"
)

// Horizon is how far back a shallow clone's history of HEAD goes.
type Horizon struct {
	Commits int
	// Oldest is the earliest of them, and Date the day on which it was committed.
	Oldest ObjectID
	Date   string
}

// Horizon is nil for a clone that is not shallow.
func (w *WorkTree) Horizon() (*Horizon, error) {
	shallow, err := w.IsShallow()
	if !shallow {
		return nil, err
	}
	commits, err := w.Records("log", "-z", "--format=%H %cd", "--date=short", "HEAD", "--")
	if err != nil {
		return nil, fmt.Errorf("cannot read the history: %w", err)
	}
	oldest, date, _ := strings.Cut(commits[len(commits)-1], " ")
	return &Horizon{len(commits), ObjectID(oldest), date}, nil
}
