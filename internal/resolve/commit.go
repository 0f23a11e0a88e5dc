package resolve

import (
	"errors"
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/rule"
)

func (r *Resolver) commit(target annotation.Target) Resolution {
	missing := func(why string) Resolution {
		return notFound(Problem{Rule: rule.MissingCommit, Message: fmt.Sprintf("commit %s %s", target.Name, why)})
	}
	if !annotation.IsCommitName(target.Name) {
		return missing("is not named by 4 to 64 hexadecimal digits")
	}
	if r.workspace.Git == nil {
		return unchecked(target, "this is not a git repository")
	}
	why := "does not exist"
	name := strings.ToLower(target.Name)
	switch object, err := r.workspace.Git.Objects.Read(name); {
	case errors.Is(err, git.ErrAmbiguous):
		return missing("is ambiguous; give more of its digits")
	case err != nil && !errors.Is(err, git.ErrMissing):
		return unchecked(target, err.Error())
	case !strings.HasPrefix(string(object.ID), name): // missing, or a branch that happens to be spelled in hexadecimal
	case object.Type != "commit":
		return missing("does not exist; that is the name of a " + object.Type)
	case r.local:
		return Resolution{Status: Resolved, Commit: object.ID}
	default:
		reached, err := r.workspace.Git.Reaches(object.ID)
		if err != nil {
			return unchecked(target, err.Error())
		}
		if reached {
			return Resolution{Status: Resolved, Commit: object.ID}
		}
		why = "will be missing from a clone: no branch or tag reaches it"
	}
	if shallow, _ := r.workspace.Git.IsShallow(); shallow {
		return unchecked(target, "this clone is shallow; git fetch --unshallow brings its history")
	}
	return missing(why)
}
