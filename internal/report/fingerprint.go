package report

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/check"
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
	hash := hex.EncodeToString(sum[:8])
	seen[hash]++
	return hash + ":" + strconv.Itoa(seen[hash])
}
