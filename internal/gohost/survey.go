package gohost

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// ModuleSurvey is the verdict, at one moment, on every Go file that a run of a host can reach. A verdict may
// depend on documents, other files, settings, commits and the tracker. A cache key made from the
// verdict itself covers them all, and outlives every edit that does not matter.
type ModuleSurvey struct {
	threshold Threshold
	// faulty holds, for each module's root, its files that have diagnostics, in order.
	faulty map[string][]*File
}

// TakeSurvey checks the main modules of the working directory, and those that package paths among args lead into.
func TakeSurvey(args []string, threshold Threshold) (*ModuleSurvey, error) {
	modules, err := roots(args)
	if err != nil {
		return nil, err
	}
	if len(modules) == 0 {
		return nil, errors.New("no Go module is in reach")
	}
	survey := &ModuleSurvey{threshold, map[string][]*File{}}
	for _, root := range modules {
		faulty, err := threshold.checkModule(root, nil)
		if err != nil {
			return nil, err
		}
		survey.faulty[root] = faulty
	}
	return survey, nil
}

// Clean reports whether no file has a diagnostic.
func (s *ModuleSurvey) Clean() bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(s.faulty)), func(files []*File) bool { return len(files) > 0 })
}

// Roots returns the folders of the modules, sorted.
func (s *ModuleSurvey) Roots() []string { return slices.Sorted(maps.Keys(s.faulty)) }

// Digest sums up the diagnostics. It leaves out offsets: a host's key has the source already, and they move with every edit to it.
func (s *ModuleSurvey) Digest() string {
	var summary []byte
	for _, root := range s.Roots() {
		for _, file := range s.faulty[root] {
			for _, found := range file.Diagnostics {
				summary = fmt.Appendf(summary, "%q %q %q %t\n", file.Path, file.Saved[found.Span.Start:found.Span.End], found.Message, found.Fix != nil)
			}
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(summary))
}

// Check is Threshold.Check as of the survey, so that a document saved in the middle of a run
// cannot put one verdict in a host's cache under the digest of another.
func (s *ModuleSurvey) Check(p *Package) ([]*File, error) {
	surveyed, covered := s.faulty[p.Root]
	if !covered || p.Overlaid {
		return s.threshold.Check(p)
	}
	var faulty []*File
	for _, known := range surveyed {
		if file := p.files[known.Path]; file != nil {
			if !bytes.Equal(file.Saved, known.Saved) {
				return s.threshold.Check(p)
			}
			faulty = append(faulty, &File{file.Path, file.Saved, known.Diagnostics})
		}
	}
	return faulty, nil
}
