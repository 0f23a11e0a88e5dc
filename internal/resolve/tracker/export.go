package tracker

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/refcheck/ref-check/internal/source"
)

// exportNames are those that bd has given its export, the usual one first.
var exportNames = []string{"issues.jsonl", "beads.jsonl"}

func parseExport(file *source.File) (states, error) {
	exported, number := states{}, 0
	for line := range bytes.Lines(file.Text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var found issue
		if decode(line, &found) != nil {
			return nil, fmt.Errorf("%s:%d is not an issue in JSON", file.Path, number)
		}
		if found.ID != "" { // bd 1.0 exports other records too
			exported.add(found)
		}
	}
	return exported, nil
}

// bookkeeping is how long after writing its export bd may still be noting that in its database.
// It is far less than another bd needs to start and write.
const bookkeeping = 50 * time.Millisecond

// writtenAfter reports whether an SQLite database among entries has changed since an export.
func writtenAfter(entries []fs.DirEntry, database string, exported time.Time) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		suffix, ok := strings.CutPrefix(entry.Name(), database)
		if !ok || suffix != "" && suffix != logSuffix {
			return false
		}
		limit := exported
		if suffix == "" { // a daemon writes to the log at any time, so that gets no allowance
			limit = exported.Add(bookkeeping)
		}
		info, err := entry.Info()
		return err != nil || info.ModTime().After(limit)
	})
}
