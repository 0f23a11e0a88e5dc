package resolve

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
)

// NewLocal returns a resolver for which whatever exists here is found, although no clone may have it.
func NewLocal(workspace *project.Workspace) *Resolver {
	return &Resolver{workspace: workspace, local: true}
}

// ignored returns what a clone would find at a name that exists here, if that is nothing.
// A citer in an ignored folder is in no clone either, and may cite what it likes.
func (r *Resolver) ignored(cited Citation, name string) (Resolution, bool) {
	if r.local {
		return Resolution{}, false
	}
	why := r.workspace.WhyNotCloned(name)
	if why == "" || r.workspace.WhyNotCloned(cited.Dir) != "" {
		return Resolution{}, false
	}
	id := rule.MissingFile
	if cited.Target.Kind == annotation.Numbered {
		id = rule.MissingDocument
	}
	resolution := notFound(Problem{Rule: id, Message: fmt.Sprintf("%s will be missing from a clone: %s", cited.Name(), why)})
	resolution.Ignored = true
	return resolution, true
}
