//go:build cgo

package treesitter

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "40") }

// undivided is a grain that makes one piece of any file.
const undivided = math.MaxInt

func annotationsIn(file *source.File) []int {
	var offsets []int
	for offset := 0; ; offset++ {
		i := bytes.Index(file.Text[offset:], []byte("@ref"))
		if i < 0 {
			return offsets
		}
		offset += i
		offsets = append(offsets, offset)
	}
}

func bindAll(file *source.File, grain int, offsets []int) []attach.Binding {
	g := grammarOf(file)
	language := g.Language
	language.Parse = func(file *source.File) attach.Tree { return g.open(file, grain) }
	binder := attach.NewBinder(&language, file)
	defer binder.Close()
	bindings := make([]attach.Binding, len(offsets))
	for i, offset := range offsets {
		bindings[i] = binder.Bind(offset)
	}
	return bindings
}

func parsesCleanly(file *source.File) bool {
	t := grammarOf(file).parse(file, piece.Rest(file.Text, 0), new(baseTime))
	if t == nil {
		return false
	}
	defer t.Close()
	return !t.Root.HasError
}

// inFull spells out all that a report can show of a binding.
func inFull(b attach.Binding) string {
	text := fmt.Sprint(b.Attachment, " ", b.Cause, b.Comment, b.Block, b.Code.Start)
	for _, construct := range []*attach.Construct{b.Construct, b.Intended} {
		if construct != nil {
			text += fmt.Sprintf("; %v", *construct)
		}
	}
	return text
}

func around(file *source.File, offset int) string {
	const width = 100
	line := file.Line(offset)
	return fmt.Sprintf("%q, «%s», %q", file.Lines(line-6, line-1, width), file.LineAt(offset), file.Lines(line+1, line+6, width))
}

// annotated draws a sample with comments and blank lines strewn through it, and any of the given debris.
func annotated(t *rapid.T, sample *source.File, debris ...string) *source.File {
	language := Backend(sample)
	mark := language.LineComments[0]
	inserts := append([]string{"", "", mark + " @ref x", mark + " @ref x\n", mark + " prose", mark + " ---- @ref x\n"}, debris...)
	for _, block := range language.BlockComments {
		inserts = append(inserts, block.Open+" @ref x "+block.Close, block.Open+"\n@ref x\n"+block.Close,
			block.Open+"\n"+mark+" @ref x\nword\n"+block.Close, mark+" "+block.Open, block.Open+" "+block.Close+" "+mark+" @ref x")
	}
	lines := strings.Split(string(sample.Text), "\n")
	for range rapid.IntRange(1, 20).Draw(t, "edits") {
		at := rapid.IntRange(1, len(lines)-1).Draw(t, "line")
		insert := rapid.SampledFrom(inserts).Draw(t, "insert")
		like := lines[at-rapid.IntRange(0, 1).Draw(t, "indent like")]
		if rapid.IntRange(0, 5).Draw(t, "trailing") == 5 && !strings.Contains(insert, "\n") {
			lines[at] += " " + insert
		} else {
			indent := like[:len(like)-len(strings.TrimLeft(like, " "))]
			lines = slices.Insert(lines, at, strings.TrimRight(indent+insert, " "))
		}
	}
	text := strings.Join(lines, "\n")
	if rapid.Bool().Draw(t, "CRLF") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return &source.File{Path: sample.Path, Text: []byte(text)}
}

var syntaxErrors = []string{"{", "}", "(", ")", `"`, "'", "`", "/*", "*/", "end", "\\", "@", "<a>", "#if", "#endif"}

func forEachSample(t *testing.T, property func(*rapid.T, *source.File)) {
	t.Helper()
	for _, sample := range readSamples(t) {
		t.Run(sample.Path, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) { property(t, sample) })
		})
	}
}

func TestScreenNeverPassesAnOrphan(t *testing.T) {
	forEachSample(t, func(t *rapid.T, sample *source.File) {
		file := annotated(t, sample, syntaxErrors[:rapid.IntRange(0, len(syntaxErrors)).Draw(t, "errors")]...)
		offsets, screen := annotationsIn(file), attach.NewScreen(Backend(file), file)
		for i, binding := range bindAll(file, piece.Grain, offsets) {
			if screen.Passes(offsets[i]) && binding.Attachment == attach.Orphan {
				t.Fatalf("the screen passes the orphan in %s", around(file, offsets[i]))
			}
		}
	})
}

func TestPiecesBindAsTheWholeFileDoes(t *testing.T) {
	forEachSample(t, func(t *rapid.T, sample *source.File) {
		file := annotated(t, sample)
		if !parsesCleanly(file) {
			t.Skip("a comment broke the syntax")
		}
		offsets := annotationsIn(file)
		whole := bindAll(file, undivided, offsets)
		for i, binding := range bindAll(file, rapid.IntRange(1, 200).Draw(t, "grain"), offsets) {
			if got, want := inFull(binding), inFull(whole[i]); got != want {
				t.Fatalf("got %s, want %s, in %s", got, want, around(file, offsets[i]))
			}
		}
	})
}

// A check binds only what the screen leaves, where a listing binds everything.
func TestABindingDoesNotDependOnTheOthers(t *testing.T) {
	forEachSample(t, func(t *rapid.T, sample *source.File) {
		file, grain := annotated(t, sample, syntaxErrors...), rapid.IntRange(1, 200).Draw(t, "grain")
		offsets := annotationsIn(file)
		i := rapid.IntRange(0, len(offsets)-1).Draw(t, "annotation")
		alone, among := bindAll(file, grain, offsets[i:i+1])[0], bindAll(file, grain, offsets)[i]
		if inFull(alone) != inFull(among) {
			t.Fatalf("%s alone, but %s among the others, in %s", inFull(alone), inFull(among), around(file, offsets[i]))
		}
	})
}
