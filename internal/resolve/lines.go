package resolve

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
)

func namesLines(anchor string) bool {
	_, _, ok := annotation.Lines(anchor)
	return ok
}

// atLines resolves a line anchor in a file that exists.
func (r *Resolver) atLines(cited Citation, name string) Resolution {
	text, err := r.workspace.Library.Text(name)
	if errors.Is(err, repo.ErrBinary) {
		return unchecked(cited.Target, "the file exists, but it has no lines")
	}
	if err != nil {
		return unreadable(err)
	}
	resolution := Resolution{Status: Resolved, Path: name}
	if problem, missing := missingLine(cited, text); missing {
		resolution.Status, resolution.Problems = NotFound, []Problem{problem}
	}
	return resolution
}

func missingLine(cited Citation, text []byte) (Problem, bool) {
	first, last, _ := annotation.Lines(cited.Anchor)
	count := bytes.Count(bytes.TrimSuffix(text, []byte{'\n'}), []byte{'\n'}) + 1
	if first == 0 {
		last = 0
	}
	message := fmt.Sprintf("%s has no line %d; its last is %d", cited.Name(), last, count)
	return Problem{Rule: rule.MissingAnchor, Message: message}, last == 0 || last > count
}
