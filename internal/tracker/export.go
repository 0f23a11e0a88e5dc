package tracker

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"time"
)

func (t *Tracker) exportName() string { return path.Join(t.dir, Folder, "issues.jsonl") }

func (t *Tracker) readExport() error {
	file, err := t.repository.Read(t.exportName())
	if err != nil {
		return err
	}
	exported, number := states{}, 0
	for line := range bytes.Lines(file.Text) {
		var found issue
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if json.Unmarshal(line, &found) != nil {
			return fmt.Errorf("%s:%d is not an issue in JSON", file.Path, number)
		}
		if found.ID != "" { // bd 1.0 exports other records too
			exported.add(found)
		}
	}
	t.known, t.complete = exported, true
	return nil
}

// bookkeeping is how long after writing its export bd may still be noting that in its database.
// It is far less than another bd needs to start and write.
const bookkeeping = 50 * time.Millisecond

// exportIsCurrent reports whether bd has an SQLite database with nothing newer than the export.
// The export is then what bd would answer from, since bd imports a newer one.
func (t *Tracker) exportIsCurrent() bool {
	export, err := t.repository.Storage.Stat(t.exportName())
	entries, _ := t.repository.Entries(path.Join(t.dir, Folder))
	current := false
	for _, entry := range entries {
		allowance := time.Duration(0) // a daemon writes to the log at any time
		switch name := entry.Name(); {
		case strings.HasSuffix(name, ".db"):
			allowance = bookkeeping
		case strings.HasSuffix(name, ".db-wal"):
		case name == "routes.jsonl", name == "redirect", strings.Contains(name, "dolt"): // issues live elsewhere too
			return false
		default:
			continue
		}
		database, statErr := entry.Info()
		if err != nil || statErr != nil || database.ModTime().After(export.ModTime().Add(allowance)) {
			return false
		}
		current = true
	}
	return current
}
