// Package tracker looks up issues in a beads tracker, through bd or through its export.
package tracker

import (
	"errors"
	"fmt"
	"maps"
	"slices"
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

	mu sync.Mutex
	// store is nil until an issue is asked for.
	store *store
	known states
	// complete is set when there is nothing more to ask, and listed once bd has shown that it can read the database.
	complete, listed bool
	// doubt says why an issue that was not found may exist all the same.
	doubt error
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
	if state := t.known[id]; state != Missing {
		return state, nil
	}
	return Missing, t.doubt
}

// Prepare looks up many issues at once, since each start of bd can take a second.
func (t *Tracker) Prepare(ids ...string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.complete || len(t.unknown(ids)) == 0 {
		return
	}
	if t.store == nil {
		t.load()
	}
	if t.complete {
		return
	}
	switch err := t.ask(ids); {
	case errors.Is(err, errTimeout):
		t.complete, t.doubt = true, err
	case err != nil:
		t.useExport(err)
	}
}

func (t *Tracker) unknown(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		_, known := t.known[id]
		return known
	})
}

// load finds the tracker, and completes it unless bd has to be asked.
func (t *Tracker) load() {
	found, err := t.locate()
	if err != nil {
		t.complete, t.doubt = true, err
		return
	}
	t.store, t.doubt = found, found.routed
	if found.database == "" {
		t.useExport(errors.New("there is no beads database"))
		return
	}
	// A current export is what bd would answer from, since bd imports a newer one.
	if found.stale == nil && found.export != nil {
		if exported, err := parseExport(found.export); err == nil {
			t.known, t.complete = exported, true
		}
	}
}

// ask fails if bd cannot read the database.
func (t *Tracker) ask(ids []string) error {
	program, err := openBD(t.repository.Context(), t.store)
	if err != nil {
		return err
	}
	defer program.close()
	// An unknown id, an ambiguous id and a damaged database all fail "bd show" alike, and in
	// bd 0.22 one bad id fails the rest. A listing tells them apart, and answers for most ids.
	if !t.listed {
		issues, err := program.issues("list", "--all", "--limit", "0")
		if err != nil {
			return err
		}
		t.listed = true
		t.known.add(issues...)
	}
	// A listing leaves out some kinds of issue, such as gates and templates.
	unknown := t.unknown(ids)
	if len(unknown) == 0 {
		return nil
	}
	issues, err := program.issues("show", append([]string{"--"}, unknown...)...)
	if errors.Is(err, errTimeout) || t.repository.Context().Err() != nil {
		return err
	}
	for _, id := range unknown {
		t.known[id] = Missing
	}
	t.known.add(issues...)
	return nil
}

// useExport answers from the export, given why bd cannot.
func (t *Tracker) useExport(why error) {
	t.complete = true
	if t.store.export == nil {
		t.doubt = fmt.Errorf("%w, and %w", why, t.store.exportErr)
		return
	}
	exported, err := parseExport(t.store.export)
	switch {
	case err != nil:
		t.doubt = err
	case t.store.stale != nil:
		t.doubt = fmt.Errorf("%w, and %w", t.store.stale, why)
	}
	if !t.listed {
		maps.Copy(t.known, exported)
	}
}
