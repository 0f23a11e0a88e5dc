package repo

import "context"

// Afresh returns a repository on the same folder that has read nothing and has no overlay, but still knows what git
// has said. It serves until r is closed, and needs no closing itself. R must come from Open or Afresh.
func (r *Repository) Afresh(ctx context.Context) *Repository {
	return &Repository{Top: r.Top, Git: r.Git, Storage: disk{r.root}, ctx: ctx, root: r.root, withheld: r.withheld}
}
