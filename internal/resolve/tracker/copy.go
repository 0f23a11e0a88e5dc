package tracker

import (
	"encoding/json/v2"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/repo"
)

// copyConfiguration overrides the user's own, and the routes that a database can hold.
const copyConfiguration = `no-hooks: true
no-push: true
routing: {mode: explicit, default: .}
dolt: {shared-server: false, auto-start: false, auto-push: false}
backup: {enabled: false}
export: {auto: false}
`

// copyTo makes dir a tracker's folder with the same issues and none of the same settings.
//
// In its own folder, bd would take a server from metadata.json, config.json, config.yaml, config.local.yaml or
// dolt-server.port, another tracker from redirect or routes.jsonl, programs from hooks, and any variable at all
// from .env. It would also write there. Leaving all but the database behind covers the ways yet to come.
func (s *store) copyTo(dir string) error {
	from, err := os.OpenRoot(s.path)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // Nothing was written.
	described := metadata{Database: sqliteDatabase, Backend: "sqlite"}
	if s.database == doltDatabase {
		described = metadata{Database: dolt, Backend: dolt, DoltMode: embedded, DoltDatabase: s.doltDatabase}
	}
	text, err := json.Marshal(described)
	if err != nil {
		return err
	}
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o600) }
	if err := errors.Join(os.Mkdir(dir, 0o700), write("metadata.json", text), write("config.yaml", []byte(copyConfiguration))); err != nil {
		return err
	}
	if s.database == doltDatabase {
		database, err := fs.Sub(from.FS(), doltDatabase)
		if err != nil {
			return err
		}
		// Without its other methods, the file system has its symbolic links refused rather than copied.
		return os.CopyFS(filepath.Join(dir, doltDatabase), struct{ fs.FS }{database})
	}
	if s.export != nil { // bd imports what a pull has brought
		if err := write(exportNames[0], s.export.Text); err != nil {
			return err
		}
	}
	if err := copyFile(from, s.database, filepath.Join(dir, sqliteDatabase)); err != nil {
		return err
	}
	if err := copyFile(from, s.database+logSuffix, filepath.Join(dir, sqliteDatabase+logSuffix)); !repo.IsAbsent(err) {
		return err
	}
	return nil
}

func copyFile(from *os.Root, name, to string) error {
	original, err := from.Open(name)
	if err != nil {
		return err
	}
	defer original.Close() //nolint:errcheck // Nothing was written.
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close())
}
