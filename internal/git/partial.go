package git

import (
	"errors"
	"strings"
)

// PartialCloneError says that a blobless or treeless clone lacks an object, and how to fetch it.
type PartialCloneError struct{ remote string }

func (e *PartialCloneError) Error() string {
	return "this partial clone has not fetched all that is needed; run: git fetch --refetch --no-filter " + pasteable(e.remote)
}

// explainPartial replaces a failure to read what a commit holds, if the clone was made with a filter.
func (w *WorkTree) explainPartial(err error) error {
	_, failed := errors.AsType[*Error](err)
	if !failed && !errors.Is(err, ErrMissing) {
		return err
	}
	if remote := w.promisor(); remote != "" {
		return &PartialCloneError{remote}
	}
	return err
}

// findPromisor returns the remote from which a partial clone takes what it lacks, or "" in any other repository.
func (w *WorkTree) findPromisor() string {
	records, _ := w.Records("config", "-z", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`) // no match is a failure
	for _, record := range records {                                                                             // KEY LF VALUE
		key, value, _ := strings.Cut(record, "\n")
		remote, isRemote := strings.CutPrefix(key, "remote.")
		if !isRemote {
			return value
		}
		if value != "false" {
			return strings.TrimSuffix(remote, ".promisor")
		}
	}
	return ""
}

// pasteable returns a remote's name for a line that is meant for a shell. The repository chose that name.
func pasteable(remote string) string {
	if remote == "" || remote[0] == '-' || strings.Trim(strings.ToLower(remote), "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
		return "REMOTE"
	}
	return remote
}
