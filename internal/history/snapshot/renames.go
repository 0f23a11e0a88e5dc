package snapshot

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/repo"
)

// Rename is a file of the commit that has another name in the working tree.
type Rename struct{ From, To string }

// commonLine is the number of files past which a line says nothing about which of them was renamed.
const commonLine = 32

// Renames finds the former names of files that the commit lacks. Like git, it takes two files
// that are at least half alike for one. Git itself cannot be asked: it would run the repository's filters.
func (s *Snapshot) Renames(working *repo.Repository, added []string) []Rename {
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
		Rename
		score float64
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
				candidates = append(candidates, candidate{Rename{from, name}, score})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	var renames []Rename
	taken := map[string]bool{}
	for _, best := range candidates {
		if !taken[best.From] && !taken[best.To] {
			taken[best.From], taken[best.To] = true, true
			renames = append(renames, best.Rename)
		}
	}
	return renames
}

type lineSet map[string]bool

// linesOf is empty for a file that cannot be read, which is then like no other.
func linesOf(in *repo.Repository, name string) lineSet {
	lines := lineSet{}
	if file, err := in.Read(name); err == nil {
		for line := range bytes.Lines(file.Text) {
			if line = bytes.TrimSpace(line); len(line) > 0 {
				lines[string(line)] = true
			}
		}
	}
	return lines
}

// likeness is the share of the two files' bytes that are in lines that both have.
func (l lineSet) likeness(other lineSet) float64 {
	shared, total := 0, 0
	for line := range l {
		if total += len(line); other[line] {
			shared += 2 * len(line)
		}
	}
	for line := range other {
		total += len(line)
	}
	return float64(shared) / float64(total)
}
