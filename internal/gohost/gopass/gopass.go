// Package gopass joins gohost to go/analysis.
package gopass

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/refcheck/ref-check/internal/gohost"
)

// Run reports what check finds in the files of a pass.
func Run(pass *analysis.Pass, check func(*gohost.Package) ([]*gohost.File, error)) error {
	sources := gohost.Sources{Ignored: pass.IgnoredFiles, ReadFile: pass.ReadFile}
	for _, syntax := range pass.Files {
		sources.Compiled = append(sources.Compiled, pass.Fset.File(syntax.FileStart).Name())
	}
	if pass.Module != nil {
		sources.ModuleDir = pass.Module.Dir
	}
	loaded, err := gohost.Load(sources)
	if err != nil {
		return err
	}
	files, err := check(loaded)
	for _, file := range files {
		positions := positionsOf(pass, file)
		for _, found := range file.Diagnostics {
			diagnostic := analysis.Diagnostic{
				Pos: positions.Pos(found.Span.Start), End: positions.Pos(found.Span.End),
				Category: string(found.Rule), Message: found.Message, URL: pass.Analyzer.URL,
			}
			var edits []analysis.TextEdit
			for _, change := range found.Fix {
				edits = append(edits, analysis.TextEdit{Pos: positions.Pos(change.Span.Start), End: positions.Pos(change.Span.End), NewText: []byte(change.Text)})
			}
			if edits != nil {
				diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: found.FixMessage(), TextEdits: edits}}
			}
			pass.Report(diagnostic)
		}
	}
	return err
}

// positionsOf returns the driver's own positions for a file if it has parsed that very text. Line directives
// rule them out too: they would send the reader, and golangci-lint's fix, to a file that may not hold the annotation.
func positionsOf(pass *analysis.Pass, file *gohost.File) *token.File {
	parsed := slices.IndexFunc(pass.Files, func(syntax *ast.File) bool {
		positions := pass.Fset.File(syntax.FileStart)
		return positions.Name() == file.Path && positions.Size() == len(file.Saved)
	})
	if parsed >= 0 && !bytes.Contains(file.Saved, []byte("//line ")) && !bytes.Contains(file.Saved, []byte("/*line ")) {
		return pass.Fset.File(pass.Files[parsed].FileStart)
	}
	return file.AddTo(pass.Fset)
}
