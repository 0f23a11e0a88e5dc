package mcp

import (
	"errors"
	"fmt"

	"github.com/refcheck/ref-check/internal/cite/validate"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
)

const validateDescription = `Confirm that files, commits, issues and ADR sections exist in this repository. Use it before you cite them in a plan, a review or a commit message.`

type validateArguments struct {
	Refs []validate.Query `json:"refs"`
	Paging
}

type validateResult struct {
	PageInfo
	Valid   bool          `json:"valid" jsonschema:"true if all exist, on every page"`
	Answers []answerEntry `json:"answers"`
}

type answerEntry struct {
	Kind      validate.Class    `json:"kind"`
	Target    string            `json:"target"`
	Status    validate.Validity `json:"status" jsonschema:"RESOLVED, NOT_FOUND, or STALE for a closed issue"`
	Cause     string            `json:"cause,omitempty"`
	Unchecked bool              `json:"unchecked,omitzero" jsonschema:"set if the answer could not be known"`
}

func runValidate(eng *engine.Engine, args validateArguments, pages *pager) (*validateResult, error) {
	if len(args.Refs) == 0 {
		return nil, errors.New("refs is empty")
	}
	for _, cited := range args.Refs {
		if err := admit(eng, cited); err != nil {
			return nil, err
		}
	}
	verdict, err := eng.Validate(args.Refs, "")
	if err != nil {
		return nil, err
	}
	answers := pages.take(verdict.Resolved, func(answer validate.Answer) answerEntry {
		return answerEntry{answer.Class, report.Clip(answer.Target), answer.Status, report.Clip(answer.Evidence.Cause), answer.Evidence.Unchecked}
	})
	return &validateResult{pages.page(nil), verdict.Valid, answers}, nil
}

// admit refuses memories too, since they are kept outside the repository.
func admit(eng *engine.Engine, cited validate.Query) error {
	switch cited.Class {
	case validate.FilePath:
		return refuseOutside(eng, cited.Target)
	case validate.CommitSHA, validate.IssueID, validate.ADRAnchor:
		return nil
	default:
		return fmt.Errorf("kind %q is not one of file_path, commit_sha, bd_id and adr_anchor", cited.Class)
	}
}
