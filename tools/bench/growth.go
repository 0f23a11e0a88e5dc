//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
)

// growthShapes each write a count of the one thing that some command's time grows with.
var growthShapes = map[shape]func(dir string, count int) error{
	"branches": writeBranches, "repairs": writeRepairs, "skills": writeSkills, "renumbered": writeRenumbered, "packages": writePackages,
}

// writeBranches has each branch leave main at another commit, and claim the same number.
func writeBranches(dir string, count int) error {
	if err := newRepository(dir, map[string]string{documentName(1): "# LLP 0001: Design\n"}); err != nil {
		return err
	}
	for i := range count {
		if err := runIn(dir, "git", "switch", "--quiet", "--create", fmt.Sprintf("topic-%d", i)); err != nil {
			return err
		}
		if err := commit(dir, map[string]string{fmt.Sprintf("llp/0002-topic-%d.spec.md", i): "# LLP 0002: Topic\n"}); err != nil {
			return err
		}
		if err := runIn(dir, "git", "switch", "--quiet", "main"); err != nil {
			return err
		}
		if err := commit(dir, map[string]string{"count.txt": fmt.Sprintln(i)}); err != nil {
			return err
		}
	}
	return nil
}

// writeRepairs has one file, in which every anchor is mistyped.
func writeRepairs(dir string, count int) error {
	var code strings.Builder
	for i := range count {
		fmt.Fprintf(&code, "// %s LLP 0001#rotaton: why\n%s\n\n", annotation.Tag, fmt.Sprintf(languages[0].function, i))
	}
	return newRepository(dir, map[string]string{documentName(1): "# LLP 0001: Design\n\n## Rotation\n", "all.js": code.String()})
}

// writeSkills has each skill cite 40 steps by titles that they do not have.
func writeSkills(dir string, count int) error {
	const steps, dangling = 20, 40
	w := &writer{random: rand.New(rand.NewPCG(1, 1))}
	files := map[string]string{}
	for skill := range count {
		var text, notes strings.Builder
		for step := range steps {
			fmt.Fprintf(&text, "## Step %d: Set %s\n\nText.\n\n", step+1, w.words(2))
		}
		for i := range dangling {
			fmt.Fprintf(&notes, "See § Step %d: Drop %s.\n\n", i%steps+1, w.words(2))
		}
		files[fmt.Sprintf("skills/skill-%d/SKILL.md", skill)] = "# Skill\n\n" + text.String()
		files[fmt.Sprintf("skills/skill-%d/references/notes.md", skill)] = "# Notes\n\n" + notes.String()
	}
	return writeFiles(dir, files)
}

// writeRenumbered has a commit that gives every document another number, and leaves the code as it was.
func writeRenumbered(dir string, count int) error {
	w := &writer{random: rand.New(rand.NewPCG(1, 1))}
	before, after := map[string]string{}, map[string]string{}
	for i := 1; i <= count; i++ {
		const name, text = "llp/%04d-topic-%d.spec.md", "# LLP %04d: Topic %d\n\n## Decision\n\n%s\n"
		body := w.words(30) + "\n" + w.words(30)
		before[fmt.Sprintf(name, i, i)] = fmt.Sprintf(text, i, i, body)
		after[fmt.Sprintf(name, count+i, i)] = fmt.Sprintf(text, count+i, i, body)
		before[fmt.Sprintf("src/f%d.py", i)] = fmt.Sprintf("# %s LLP %04d#decision\ndef f(): pass\n", annotation.Tag, i)
	}
	if err := newRepository(dir, before); err != nil {
		return err
	}
	if err := runIn(dir, "git", "rm", "--quiet", "-r", "llp"); err != nil {
		return err
	}
	return commit(dir, after)
}

// newRepository refuses a folder that exists, so that it commits to no one's work.
func newRepository(dir string, files map[string]string) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o755), os.Mkdir(dir, 0o755)); err != nil {
		return err
	}
	if err := runIn(dir, "git", "init", "--quiet", "--initial-branch=main"); err != nil {
		return err
	}
	return commit(dir, files)
}

func commit(dir string, files map[string]string) error {
	if err := writeFiles(dir, files); err != nil {
		return err
	}
	if err := runIn(dir, "git", "add", "--all"); err != nil {
		return err
	}
	return runIn(dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--no-gpg-sign", "--message=Write")
}

// writePackages has a Go module with as many ADRs as packages. Each package has five files of four sound references.
func writePackages(dir string, count int) error {
	const filesEach, referencesEach = 5, 4
	w := &writer{random: rand.New(rand.NewPCG(1, 1))}
	files := map[string]string{"go.mod": "module example.com/bench\n\ngo 1.27\n"}
	for i := range count {
		files[fmt.Sprintf("docs/adr/%04d-design.md", i+1)] = strings.Replace(w.document(i+1), "LLP", "ADR", 1)
		for file := range filesEach {
			var code strings.Builder
			for function := range referencesEach {
				anchor := annotation.Slug(title(w.random.IntN(sectionsPerDocument)))
				fmt.Fprintf(&code, "\n// %s ADR-%d#%s\nfunc F%d() {}\n", annotation.Tag, w.random.IntN(count)+1, anchor, file*referencesEach+function)
			}
			files[fmt.Sprintf("src/%d/p%d/f%d.go", i/filesPerFolder, i, file)] = "package p\n" + code.String()
		}
	}
	return newRepository(dir, files)
}
