package snapshot

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// commonLine is the number of files past which a line says nothing about which of them was renamed.
const commonLine = 32

// Renames finds the former names of files that the commit lacks, by their names now. Like git, it takes two files
// that are at least half alike for one. Git itself cannot be asked: it would run the repository's filters.
func (s *Snapshot) Renames(working *repo.Repository, added []string) map[string]string {
	if len(added) == 0 {
		return nil
	}
	gone := s.departures(working)
	if len(gone.lines) == 0 {
		return nil
	}
	found := make([][]candidate, len(added))
	// A file that cannot be read is like no other, and a request that has ended says so itself.
	_ = working.ReadEach(added, func(i int, file *source.File, err error) error {
		if err == nil && gone.mayBeIn(file.Text) {
			found[i] = gone.candidates(added[i], linesOf(file.Text))
		}
		return nil
	})
	candidates := slices.Concat(found...)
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

// departures are the files that only the commit has.
type departures struct {
	lines map[string]lineSet
	sizes map[string]int
	// holders lists those that have a line.
	holders map[string][]string
}

func (s *Snapshot) departures(working *repo.Repository) departures {
	gone := departures{map[string]lineSet{}, map[string]int{}, map[string][]string{}}
	for _, name := range s.Files {
		if working.Has(name) {
			continue
		}
		file, err := s.Read(name)
		if err != nil {
			continue
		}
		lines := linesOf(file.Text)
		gone.lines[name], gone.sizes[name] = lines, lines.size()
		for line := range lines {
			gone.holders[line] = append(gone.holders[line], name)
		}
	}
	return gone
}

// mayBeIn reports whether a text may have a third of some file, as it must to be half alike. It spares listing the lines of most.
func (d departures) mayBeIn(text []byte) bool {
	shared, common := map[string]int{}, 0
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		holders := d.holders[string(line)]
		if len(holders) > commonLine {
			common += len(line)
			continue
		}
		for _, from := range holders {
			shared[from] += len(line)
		}
	}
	for from, size := range shared {
		if 3*(size+common) >= d.sizes[from] {
			return true
		}
	}
	return false
}

type candidate struct {
	from, to string
	score    float64
}

func (d departures) candidates(name string, lines lineSet) (candidates []candidate) {
	related, rare := map[string]int{}, 0
	for line := range lines {
		if len(d.holders[line]) <= commonLine {
			rare += len(line)
			for _, from := range d.holders[line] {
				related[from] += len(line)
			}
		}
	}
	for from, shared := range related {
		if shared < rare/20 { // a stray line or two is not worth a comparison
			continue
		}
		if score := lines.likeness(d.lines[from]); score >= 0.5 {
			if path.Base(from) == path.Base(name) {
				score++
			}
			candidates = append(candidates, candidate{from, name, score})
		}
	}
	return candidates
}

type lineSet map[string]bool

func linesOf(text []byte) lineSet {
	lines := lineSet{}
	for line := range bytes.Lines(text) {
		lines[string(bytes.TrimSpace(line))] = true
	}
	delete(lines, "")
	return lines
}

func (l lineSet) size() (total int) {
	for line := range l {
		total += len(line)
	}
	return total
}

// likeness is the share of the two files' bytes that are in lines that both have.
func (l lineSet) likeness(other lineSet) float64 {
	shared := 0
	for line := range l {
		if other[line] {
			shared += 2 * len(line)
		}
	}
	return float64(shared) / float64(l.size()+other.size())
}
