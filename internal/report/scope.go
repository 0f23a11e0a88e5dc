package report

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/engine"
)

// Scope returns a sentence that says what a comparison with a base left out, or "" if there was none.
func Scope(base *engine.Base) string {
	switch {
	case base == nil:
		return ""
	case base.Commit == "":
		return "There is no commit yet, so everything is new."
	}
	return fmt.Sprintf("Only what is new against %s (merge base %s); %s left out.", base.Revision, base.Commit.Short(), Count(base.Old, "older finding"))
}
