package snapshot

import "github.com/refcheck/ref-check/internal/repo"

// Empty returns what came before the first commit.
func Empty(working *repo.Repository) *Snapshot { return of(working, "", nil) }
