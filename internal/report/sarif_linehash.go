package report

import (
	"bytes"
	"fmt"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"

	"github.com/refcheck/ref-check/internal/source"
)

// lineHash is a primaryLocationLineHash: a polynomial of the first units from a line's start, and a count of the lines so far that have it.
// It must be GitHub's own, since upload-sarif computes it again and warns of each one that differs.
type lineHash struct {
	sum   uint64
	count int
}

const (
	lineHashUnits = 100
	lineHashBase  = 37
	lineHashEnd   = 0xFFFF
)

func (h lineHash) String() string { return fmt.Sprintf("%x:%d", h.sum, h.count) }

// lineHasher keeps the hashes of one file, since findings come in the order of their files.
type lineHasher struct {
	readSaved func(name string) ([]byte, error)
	file      string
	hashes    []lineHash
}

// hashAt returns the hash of a place's first line. There is none if the file cannot be read.
func (h *lineHasher) hashAt(place source.Place) string {
	if place.File != h.file {
		h.file, h.hashes = place.File, nil
		if saved, err := h.readSaved(place.File); err == nil {
			h.hashes = lineHashes(saved)
		}
	}
	if place.Line < 1 || place.Line > len(h.hashes) {
		return ""
	}
	return h.hashes[place.Line-1].String()
}

func lineHashes(saved []byte) []lineHash {
	units := hashedUnits(saved)
	lines := bytes.Count(saved, []byte("\n")) + 1
	hashes, counts := make([]lineHash, 0, lines), make(map[uint64]int, lines)
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		sum := polynomial(units[start:])
		counts[sum]++
		hashes = append(hashes, lineHash{sum, counts[sum]})
	}
	return hashes
}

// polynomial takes what lies past the end of units for zeros.
func polynomial(units []uint16) uint64 {
	var window [lineHashUnits]uint16
	copy(window[:], units)
	var sum uint64
	for _, unit := range window {
		sum = sum*lineHashBase + uint64(unit)
	}
	return sum
}

// hashedUnits reads a file as upload-sarif does: as UTF-8 whatever it is, into UTF-16, with no spacing and one kind of line end.
func hashedUnits(saved []byte) []uint16 {
	// Go's own decoding would replace a truncated character once for each of its bytes.
	text, _ := unicode.UTF8.NewDecoder().Bytes(saved) // bad bytes are no error
	units := make([]uint16, 0, len(text)+1)
	var previous rune
	for _, r := range string(text) {
		switch {
		case r == ' ', r == '\t', r == '\n' && previous == '\r':
		case r == '\r':
			units = append(units, '\n')
		default:
			units = utf16.AppendRune(units, r)
		}
		previous = r
	}
	return append(units, lineHashEnd)
}
