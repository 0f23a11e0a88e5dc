package edit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/refcheck/ref-check/internal/source"
)

// Change is some edits of one file.
type Change struct {
	File  *File
	Edits []source.Edit
}

// Move gives a file another name.
type Move struct{ From, To string }

// Patch returns changes and moves as a patch of the saved bytes for git apply, and an error for each file that is left out.
// A change knows its file by the name before any move. PathOf gives the name by which the patch knows a file.
func Patch(changes []Change, pathOf func(name string) string, moves ...Move) (patch string, failures []error) {
	var all strings.Builder
	unpatched := map[string]string{}
	for _, move := range moves {
		unpatched[move.From] = move.To
	}
	for _, change := range changes {
		name := change.File.Path
		ofFile, err := change.File.patch(Move{pathOf(name), pathOf(cmp.Or(unpatched[name], name))}, change.Edits)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s is left out: %w", name, err))
			continue
		}
		delete(unpatched, name)
		all.WriteString(ofFile)
	}
	for _, move := range moves {
		if _, left := unpatched[move.From]; left {
			all.WriteString(Move{pathOf(move.From), pathOf(move.To)}.header())
		}
	}
	return all.String(), failures
}

func (m Move) header() string {
	header := "diff --git " + quoted("a/"+m.From) + " " + quoted("b/"+m.To) + "\n"
	if m.From == m.To {
		return header
	}
	return header + "rename from " + quoted(m.From) + "\nrename to " + quoted(m.To) + "\n"
}

func (f *File) patch(names Move, edits []source.Edit) (string, error) {
	saved, err := f.SavedEdits(edits)
	if err != nil {
		return "", err
	}
	patch, err := udiff.ToUnified(quoted("a/"+names.From), quoted("b/"+names.To), string(f.raw), asDiff(saved), udiff.DefaultContextLines)
	return names.header() + patch, err
}

// Preview returns the lines of a diff of the decoded text, without file names or line ends. It reads only the lines that it shows.
func (f *File) Preview(edits []source.Edit) []string {
	if len(edits) == 0 {
		return nil
	}
	const context = 2
	start, end := f.LineStart(edits[0].Span.Start), edits[len(edits)-1].Span.End
	for range context {
		start = f.LineStart(max(0, start-1))
	}
	for range context + 1 {
		end = min(len(f.Text), f.LineEnd(end)+1)
	}
	diff, _ := udiff.ToUnifiedDiff("", "", string(f.Text[start:end]), asDiff(shifted(edits, -start)), context) // it fails only if edits overlap
	linesAbove := f.Line(start) - 1
	for _, hunk := range diff.Hunks {
		hunk.FromLine += linesAbove
		hunk.ToLine += linesAbove
	}
	var lines []string
	for line := range strings.Lines(diff.String()) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines[min(len(lines), 2):]
}

func asDiff(edits []source.Edit) []udiff.Edit {
	converted := make([]udiff.Edit, len(edits))
	for i, change := range edits {
		converted[i] = udiff.Edit{Start: change.Span.Start, End: change.Span.End, New: change.Text}
	}
	return converted
}

// quoted spells a name as git does when it holds anything unusual: in quotes, with octal escapes.
func quoted(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, c)
		} else {
			escaped.WriteByte(c)
		}
	}
	if strings.ContainsAny(escaped.String(), ` \`) {
		return `"` + escaped.String() + `"`
	}
	return name
}
