package snapshot

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/repo"
)

// commonLine is the number of files past which a line says nothing about which of them was renamed.
const commonLine = 32

// Renames finds the former names of files that the commit lacks, by their names now. Like git, it takes two files
// that are at least half alike for one. Git itself cannot be asked: it would run the repository's filters.
func (s *Snapshot) Renames(working *repo.Repository, added []string) map[string]string {
	if len(added) == 0 {
		return nil
	}
	holders, departed := map[string][]string{}, map[string]lineSet{}
	for _, name := range s.Files {
		if !working.Has(name) {
			departed[name] = linesOf(s.Repository, name)
			for line := range departed[name] {
				holders[line] = append(holders[line], name)
			}
		}
	}
	if len(departed) == 0 {
		return nil
	}
	type candidate struct {
		from, to string
		score    float64
	}
	var candidates []candidate
	for _, name := range added {
		lines, related := linesOf(working, name), map[string]int{}
		rare := 0
		for line := range lines {
			if len(holders[line]) <= commonLine {
				rare += len(line)
				for _, from := range holders[line] {
					related[from] += len(line)
				}
			}
		}
		for from, shared := range related {
			if shared < rare/20 { // a stray line or two is not worth a comparison
				continue
			}
			if score := lines.likeness(departed[from]); score >= 0.5 {
				if path.Base(from) == path.Base(name) {
					score++
				}
				candidates = append(candidates, candidate{from, name, score})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	formerNames, taken := map[string]string{}, map[string]bool{}
	for _, best := range candidates {
		if !taken[best.from] && formerNames[best.to] == "" {
			formerNames[best.to], taken[best.from] = best.from, true
		}
	}
	return formerNames
}

type lineSet map[string]bool

// linesOf is empty for a file that cannot be read, which is then like no other.
func linesOf(in *repo.Repository, name string) lineSet {
	lines := lineSet{}
	if file, err := in.Read(name); err == nil {
		for line := range bytes.Lines(file.Text) {
			lines[string(bytes.TrimSpace(line))] = true
		}
	}
	delete(lines, "")
	return lines
}

// likeness is the share of the two files' bytes that are in lines that both have.
func (l lineSet) likeness(other lineSet) float64 {
	shared, total := 0, 0
	for line := range l {
		total += len(line)
		if other[line] {
			shared += 2 * len(line)
		}
	}
	for line := range other {
		total += len(line)
	}
	return float64(shared) / float64(total)
}
