package check

import (
	"strings"

	"github.com/refcheck/ref-check/internal/corpus"
)

// Name returns the target and its anchor, with a number written as its document's name has it.
func (r *Reference) Name() string {
	return strings.TrimSuffix(corpus.NameOf(r.Target, r.Path)+"#"+r.Anchor, "#")
}
