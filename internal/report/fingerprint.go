package report

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/source"
)

// fingerprints counts the findings of one report that are alike, to tell them apart.
type fingerprints map[string]int

// next returns a name for a finding that is unique in the report.
// It leaves out line numbers, so that an alert survives edits elsewhere in its file.
func (seen fingerprints) next(found *check.Finding) string {
	parts := []string{string(found.Rule), found.File, found.Target, found.Anchor}
	if found.Construct != nil {
		parts = append(parts, found.Construct.Name)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return seen.numbered(hex.EncodeToString(sum[:8]))
}

func (seen fingerprints) numbered(hash string) string {
	seen[hash]++
	return hash + ":" + strconv.Itoa(seen[hash])
}

// lineHasher keeps the hashes of one file, since findings come in the order of their files.
type lineHasher struct {
	readSaved func(name string) ([]byte, error)
	file      string
	hashes    []string
}

// hashAt returns the primaryLocationLineHash of a place. There is none if the file cannot be read.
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
	return h.hashes[place.Line-1]
}

// The constants of GitHub's line hash, which is a polynomial of the first units from a line's start.
const (
	lineHashUnits = 100
	lineHashBase  = 37
	lineHashEnd   = 0xFFFF
)

// lineHashes returns the hash of each line of a file.
// It must be GitHub's own, since upload-sarif computes it again and warns of each one that differs.
func lineHashes(saved []byte) []string {
	units := hashedUnits(saved)
	padded := slices.Concat(units, make([]uint16, lineHashUnits))
	seen := fingerprints{}
	var hashes []string
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+lineHashUnits] {
			hash = hash*lineHashBase + uint64(unit)
		}
		hashes = append(hashes, seen.numbered(strconv.FormatUint(hash, 16)))
	}
	return hashes
}

// hashedUnits reads a file as upload-sarif does: as UTF-8 whatever it is, into UTF-16, with no spacing.
func hashedUnits(saved []byte) []uint16 {
	text, _ := unicode.UTF8.NewDecoder().Bytes(saved) // bad bytes are replaced, and are no error
	spacing := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "")
	return append(utf16.Encode([]rune(spacing.Replace(string(text)))), lineHashEnd)
}
