//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
)

// shape is how a written project spreads its references.
type shape string

const (
	// tree has two references in each file, in four languages; one in a hundred is broken, and one an orphan.
	tree shape = "tree"
	// broken is a tree in which every reference has a mistyped anchor or path.
	broken  shape = "broken"
	oneFile shape = "file"
	oneLine shape = "line"
)

const (
	referencesPerDocument = 40
	sectionsPerDocument   = 12
	filesPerFolder        = 50
)

var (
	vocabulary = strings.Fields(`token session cache retry budget queue index schema replica lease window cursor
		ledger policy quota shard batch digest route probe signal buffer snapshot journal socket worker`)
	languages = []struct{ extension, header, comment, function string }{
		{".js", "", "//", "export function f%d(a) { return a + 1 }"},
		{".go", "package p\n\n", "//", "func f%d(a int) int { return a + 1 }"},
		{".py", "", "#", "def f%d(a):\n    return a + 1"},
		{".rs", "", "//", "pub fn f%d(a: u32) -> u32 { a + 1 }"},
	}
)

type writer struct {
	shape     shape
	random    *rand.Rand
	documents int
}

func writeProject(dir string, layout shape, references int) error {
	w := &writer{layout, rand.New(rand.NewPCG(1, 1)), max(1, references/referencesPerDocument)}
	files := map[string]string{}
	for number := range w.documents {
		files[documentName(number)] = w.document(number)
	}
	switch layout {
	case tree, broken:
		for i := range references / 2 {
			language := i % len(languages)
			files[fmt.Sprintf("src/%d/%d/f%d%s", i/filesPerFolder/filesPerFolder, i/filesPerFolder, i, languages[language].extension)] = w.source(language, 2)
		}
	case oneFile, oneLine:
		files["all.js"] = w.source(0, references)
	default:
		return fmt.Errorf("unknown shape %q", layout)
	}
	return writeFiles(dir, files)
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func documentName(number int) string { return fmt.Sprintf("llp/%04d-design.spec.md", number) }

func title(section int) string {
	return vocabulary[section] + " " + vocabulary[section+sectionsPerDocument]
}

func (w *writer) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = vocabulary[w.random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

func (w *writer) document(number int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# LLP %04d: Design\n\n**Status:** Active\n", number)
	for section := range sectionsPerDocument {
		fmt.Fprintf(&text, "\n## %s\n\n%s\n%s\n\n- %s\n- %s\n", title(section), w.words(30), w.words(30), w.words(25), w.words(25))
	}
	return text.String()
}

func (w *writer) reference() string {
	number, section := w.random.IntN(w.documents), title(w.random.IntN(sectionsPerDocument))
	target := fmt.Sprintf("LLP %04d#%s", number, strings.ReplaceAll(section, " ", "-"))
	if w.shape == broken || w.random.IntN(100) == 0 {
		typo := string(rune('a' + w.random.IntN(26)))
		target += typo
		if number%2 == 0 {
			target = strings.Replace(documentName(number), "design", "design"+typo, 1)
		}
	}
	return fmt.Sprintf("%s %s [implements]: %s %s", annotation.Tag, target, section, w.words(4))
}

func (w *writer) source(index, references int) string {
	language := languages[index]
	var text strings.Builder
	text.WriteString(language.header)
	for i := range references {
		switch function := fmt.Sprintf(language.function, i); {
		case w.shape == oneLine:
			fmt.Fprintf(&text, "/* %s */ %s ", w.reference(), function)
		case w.random.IntN(100) == 0:
			fmt.Fprintf(&text, "%s %s\n\n%s\n\n", language.comment, w.reference(), function)
		default:
			fmt.Fprintf(&text, "%s %s\n%s\n\n", language.comment, w.reference(), function)
		}
	}
	return text.String()
}
