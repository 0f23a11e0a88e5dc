// Package tracker looks up issues in a beads tracker, through bd or through its export.
package tracker

import (
	"errors"
	"os"
	"path"
	"sync"

	"github.com/refcheck/ref-check/internal/repo"
)

// State is what a tracker says of an issue.
type State int

// The states. A deleted issue is missing.
const (
	Missing State = iota
	Open
	Closed
)

// Folder holds a tracker's files.
const Folder = ".beads"

// issue is what bd's answers and its export have in common.
type issue struct {
	ID     string `json:"id"`
	Status string `json:"status"`
}

// states holds issues by their whole id: bd also answers for a part of one, which would hide a typo.
type states map[string]State

func (s states) add(issues ...issue) {
	for _, found := range issues {
		switch found.Status {
		case "tombstone":
			s[found.ID] = Missing
		case "closed":
			s[found.ID] = Closed
		default:
			s[found.ID] = Open
		}
	}
}

// Tracker serves one run, and is safe for concurrent use.
type Tracker struct {
	repository *repo.Repository
	// dir holds Folder.
	dir string

	mu     sync.Mutex
	loaded bool
	known  states
	// complete is set when an id that is not known does not exist.
	complete bool
	// listed is set once bd has shown that it can read its database.
	listed bool
	err    error
}

// Home returns the nearest folder at or above dir that has a tracker, or the repository's top.
func Home(repository *repo.Repository, dir string) string {
	for dir != "." && !repository.Has(path.Join(dir, Folder)) {
		dir = path.Dir(dir)
	}
	return dir
}

// New returns the tracker of a folder that Home returned.
func New(repository *repo.Repository, home string) *Tracker {
	return &Tracker{repository: repository, dir: home, known: states{}}
}

// State looks up one issue. An error says why the answer cannot be known.
func (t *Tracker) State(id string) (State, error) {
	t.Prepare(id)
	t.mu.Lock()
	defer t.mu.Unlock()
	if state, ok := t.known[id]; ok {
		return state, nil
	}
	return Missing, t.err
}

// Prepare looks up many issues at once, since each start of bd can take a second.
func (t *Tracker) Prepare(ids ...string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.loaded && len(ids) > 0 {
		t.loaded = true
		t.load()
	}
	var unknown []string
	for _, id := range ids {
		if _, ok := t.known[id]; !ok {
			unknown = append(unknown, id)
		}
	}
	if len(unknown) > 0 && !t.complete && t.err == nil {
		t.show(unknown)
	}
}

func (t *Tracker) load() {
	elsewhere := os.Getenv("BEADS_DIR") != "" || os.Getenv("BEADS_DB") != ""
	switch {
	case !elsewhere && !t.repository.Has(path.Join(t.dir, Folder)):
		t.err = errors.New("there is no " + Folder + " folder")
	case !bdInstalled():
		t.useExport(errors.New("bd is not installed"))
	case !elsewhere && t.exportIsCurrent() && t.readExport() == nil:
	default:
		// An unknown id, an ambiguous id and a missing database all fail "bd show" alike, and in
		// bd 0.22 one bad id fails the rest. A listing tells them apart, and answers for most ids.
		issues, err := t.bd("list", "--all", "--limit", "0", "--json")
		t.known.add(issues...)
		if t.listed = err == nil; errors.Is(err, errTimeout) {
			t.err = err
		}
	}
}

// show asks for the issues that a listing may leave out, such as those routed to another database.
func (t *Tracker) show(ids []string) {
	issues, err := t.bd(append([]string{"show", "--json", "--"}, ids...)...)
	switch {
	case errors.Is(err, errTimeout):
		t.err = err
	case err != nil && !t.listed:
		t.useExport(err)
	default:
		for _, id := range ids {
			t.known[id] = Missing
		}
		t.known.add(issues...)
	}
}

// useExport answers from the export, given why bd cannot.
func (t *Tracker) useExport(why error) {
	if t.err = t.readExport(); repo.IsAbsent(t.err) {
		t.err = errors.New(why.Error() + ", and there is no " + t.exportName())
	}
}
