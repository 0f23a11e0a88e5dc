package skills

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
)

// compareBundle compares each root, byte for byte, with the copy at the same path below the bundle.
func (l *linter) compareBundle() error {
	bundle := string(l.settings.Bundle)
	if bundle == "" || l.targetIn != nil {
		return nil
	}
	if found, err := l.repository.Lookup(bundle); found != repo.Folder {
		return cmp.Or(repo.Unreadable(bundle, err), errors.New("bundle missing: "+bundle))
	}
	l.verdict.BundleCopy = BundleIdentical
	for i := range l.verdict.Roots {
		root := &l.verdict.Roots[i]
		drift, err := firstDifference(l.repository, root.Dir, path.Join(bundle, strings.TrimPrefix(root.Dir, l.settings.Dir+"/")))
		if err != nil {
			return err
		}
		if drift != "" {
			root.Drift = drift
			l.verdict.BundleCopy = BundleDrift
		}
	}
	return nil
}

// firstDifference returns the first name at or below the copy that is not as in the original, or "".
func firstDifference(repository *repo.Repository, original, copied string) (string, error) {
	kind, err := repository.Lookup(original)
	copiedKind, copiedErr := repository.Lookup(copied)
	if err := cmp.Or(repo.Unreadable(original, err), repo.Unreadable(copied, copiedErr)); err != nil || kind != copiedKind {
		return copied, err
	}
	link, _ := repository.Storage.Readlink(original)
	copiedLink, _ := repository.Storage.Readlink(copied)
	switch {
	case link != "" && link == copiedLink:
		return "", nil
	case kind == repo.File:
		return fileDifference(repository, original, copied)
	case kind == repo.Folder && repository.RealName(original) == repository.RealName(copied):
		return "", nil
	case kind != repo.Folder || link != "" && copiedLink != "": // following both could go round for ever
		return copied, nil
	}
	var names []string
	for _, dir := range []string{original, copied} {
		entries, err := repository.Entries(dir)
		if err != nil {
			return "", repo.Unreadable(dir, err)
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if found, err := firstDifference(repository, path.Join(original, name), path.Join(copied, name)); found != "" || err != nil {
			return found, err
		}
	}
	return "", nil
}

func fileDifference(repository *repo.Repository, original, copied string) (string, error) {
	var digests [2][]byte
	for i, name := range []string{original, copied} {
		file, err := repository.Storage.Open(name)
		if err != nil {
			return "", repo.Unreadable(name, err)
		}
		digest := sha256.New()
		_, err = io.Copy(digest, file)
		if err := cmp.Or(err, file.Close()); err != nil {
			return "", repo.Unreadable(name, err)
		}
		digests[i] = digest.Sum(nil)
	}
	if bytes.Equal(digests[0], digests[1]) {
		return "", nil
	}
	return copied, nil
}
