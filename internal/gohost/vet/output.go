package vet

import (
	"archive/zip"
	"encoding/json/jsontext"
	"go/token"
	"io"

	"github.com/aymanbagabas/go-udiff"

	"github.com/refcheck/ref-check/internal/gohost"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// These are the go command's types for a tool's JSON.
type (
	diagnostic struct {
		Category string `json:"category"`
		Start    string `json:"posn"`
		End      string `json:"end"`
		Message  string `json:"message"`
		Fixes    []fix  `json:"suggested_fixes,omitempty"`
	}
	fix struct {
		Message string `json:"message"`
		Edits   []edit `json:"edits"`
	}
	edit struct {
		File  string `json:"filename"`
		Start int    `json:"start"`
		End   int    `json:"end"`
		New   string `json:"new"`
	}
)

func diagnostics(files []*gohost.File) (all []diagnostic) {
	set := token.NewFileSet()
	for _, file := range files {
		positions := file.AddTo(set)
		place := func(offset int) string { return positions.Position(positions.Pos(offset)).String() }
		for _, found := range file.Diagnostics {
			one := diagnostic{Category: string(found.Rule), Start: place(found.Span.Start), End: place(found.Span.End), Message: found.Message}
			var edits []edit
			for _, change := range found.Fix {
				edits = append(edits, edit{file.Path, change.Span.Start, change.Span.End, change.Text})
			}
			if edits != nil {
				one.Fixes = []fix{{found.FixMessage(), edits}}
			}
			all = append(all, one)
		}
	}
	return all
}

func writeJSON(out io.Writer, packageID string, files []*gohost.File) error {
	return inert.WriteJSON(out, map[string]map[string][]diagnostic{packageID: {gohost.Name: diagnostics(files)}}, jsontext.WithIndent("\t"))
}

// eachFixed calls use with the new text of each file that has a fix.
func eachFixed(files []*gohost.File, use func(file *gohost.File, fixed []byte) error) error {
	for _, file := range files {
		var edits []udiff.Edit
		for _, found := range file.Diagnostics {
			for _, repair := range found.Fix {
				edits = append(edits, udiff.Edit{Start: repair.Span.Start, End: repair.Span.End, New: repair.Text})
			}
		}
		fixed, err := udiff.ApplyBytes(file.Saved, edits)
		if err == nil && len(edits) > 0 {
			err = use(file, fixed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeDiff(out io.Writer, files []*gohost.File) error {
	return eachFixed(files, func(file *gohost.File, fixed []byte) error {
		_, err := io.WriteString(out, udiff.Unified(file.Path+" (old)", file.Path+" (new)", string(file.Saved), string(fixed)))
		return err
	})
}

// writeArchive hands the fixed files to the go command, which saves them once the build has stopped reading them.
func writeArchive(out io.Writer, files []*gohost.File) error {
	archive := zip.NewWriter(out)
	err := eachFixed(files, func(file *gohost.File, fixed []byte) error {
		entry, err := archive.Create(file.Path)
		if err == nil {
			_, err = entry.Write(fixed)
		}
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
