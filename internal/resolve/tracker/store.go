package tracker

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// The databases that bd can open without a server.
const (
	sqliteDatabase = "beads.db"
	logSuffix      = "-wal"
	doltDatabase   = "embeddeddolt"
)

var errServer = errors.New("the tracker is on a server, and a check never uses the network")

// store is what a tracker's folder holds.
type store struct {
	// path is absolute.
	path string
	// database is the name of an SQLite file, or doltDatabase, or empty if there is none here.
	database     string
	doltDatabase string

	// export is nil if exportErr is set.
	export    *source.File
	exportErr error
	// stale says why the export may lack an issue, and routed why the database may. Each is nil if it cannot.
	stale, routed error
}

// readStore describes the folder dir. Database, if set, names its SQLite file.
func readStore(files *repo.Repository, dir, database string) (*store, error) {
	entries, err := files.Entries(dir)
	if err != nil {
		return nil, repo.Unreadable(dir, err)
	}
	settings, err := readSettings(files, dir)
	if err != nil {
		return nil, err
	}
	if settings.onServer() {
		return nil, errServer
	}
	s := &store{path: files.Abs(dir), doltDatabase: settings.DoltDatabase}
	exported := max(0, slices.IndexFunc(exportNames, func(name string) bool { return files.Has(path.Join(dir, name)) }))
	exportName := path.Join(dir, exportNames[exported])
	s.export, s.exportErr = files.Read(exportName)
	if repo.IsAbsent(s.exportErr) {
		s.exportErr = errors.New("there is no " + exportName)
	}
	if files.Has(path.Join(dir, "routes.jsonl")) {
		s.routed = errors.New("it is not in this tracker, and routes.jsonl sends some ids to others")
	}
	stale := func(why string) error { return errors.New("it is not in " + exportName + ", but " + why) }
	if settings.onDolt() || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.Contains(entry.Name(), dolt) }) {
		s.stale = stale("a Dolt tracker does not keep that file current")
		if entry, _ := files.Entry(path.Join(dir, doltDatabase)); entry != nil && entry.IsDir() {
			s.database = doltDatabase
		}
		return s, nil
	}
	s.database = findSQLite(entries, database, settings.Database, sqliteDatabase)
	info, err := files.Storage.Stat(exportName)
	switch {
	case s.database != "" && (err != nil || writtenAfter(entries, s.database, info.ModTime())):
		s.stale = stale("the database has changed since that file was written")
	case s.database == "" && settings.configuration.SyncBranch != "":
		s.stale = stale("bd commits that file to a branch of its own")
	}
	return s, nil
}

// findSQLite returns the first of some names that is a file among entries, or else the first database there.
func findSQLite(entries []fs.DirEntry, names ...string) string {
	var files []string
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			files = append(files, entry.Name())
		}
	}
	for _, name := range names {
		if slices.Contains(files, name) {
			return name
		}
	}
	for _, name := range files {
		if path.Ext(name) == ".db" && !strings.Contains(name, ".backup") {
			return name
		}
	}
	return ""
}
