// Accuracy compares what annotations bind to with the declarations that other parsers find.
//
//	go run ./tools/accuracy [-v] FOLDER...
//
// It needs Universal Ctags, and python3 for Python. It changes no file.
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter"
)

func main() {
	verbose := flag.Bool("v", false, "list each disagreement on standard error")
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: accuracy [-v] FOLDER...")
		os.Exit(2)
	}
	var disagreements strings.Builder
	scores, err := measure(context.Background(), flag.Args(), &disagreements)
	if err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(2)
	}
	if *verbose {
		fmt.Fprint(os.Stderr, &disagreements)
	}
	fmt.Print(table(scores))
}

// measure returns a score for each language.
func measure(ctx context.Context, folders []string, disagreements *strings.Builder) (map[string]*score, error) {
	paths, err := sourceFiles(folders)
	if err != nil {
		return nil, err
	}
	declared, err := declarationsIn(ctx, paths)
	if err != nil {
		return nil, err
	}
	scores := map[string]*score{}
	for _, path := range slices.Sorted(maps.Keys(declared)) {
		saved, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file := source.Decode(path, saved)
		language := attach.LanguageOf([]attach.Backend{goast.Backend, treesitter.Backend}, file)
		if language == nil {
			continue
		}
		if scores[language.Name] == nil {
			scores[language.Name] = &score{}
		}
		scores[language.Name].add(language, file, declared[path], disagreements)
	}
	return scores, nil
}

// sourceFiles leaves out hidden folders and other projects' code.
func sourceFiles(folders []string) ([]string, error) {
	var paths []string
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			name := entry.Name()
			if entry.IsDir() && path != folder && (strings.HasPrefix(name, ".") || name == "node_modules" || name == "vendor") {
				return fs.SkipDir
			}
			if kind := source.KindOf(name); entry.Type().IsRegular() && (kind == source.Code || kind == source.Go) {
				paths = append(paths, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func table(scores map[string]*score) string {
	var text strings.Builder
	text.WriteString("| Language | Declarations | Same name | No name | Another name | Orphaned by a blank line |\n|---|--:|--:|--:|--:|--:|\n")
	for _, language := range slices.Sorted(maps.Keys(scores)) {
		s := scores[language]
		if s.declarations == 0 {
			continue
		}
		fmt.Fprintf(&text, "| %s | %d |", language, s.declarations)
		for _, count := range []int{s.sameName, s.noName, s.otherName, s.orphaned} {
			fmt.Fprintf(&text, " %.2f%% |", 100*float64(count)/float64(s.declarations))
		}
		text.WriteString("\n")
	}
	return text.String()
}
