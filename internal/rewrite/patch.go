package rewrite

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/refcheck/ref-check/internal/finding"
)

// Patch returns edits as a patch of the saved bytes for git apply, which will look for the file at name.
func (f *Saved) Patch(name string, edits []finding.Edit) (string, error) {
	if _, err := f.Edited(edits); err != nil {
		return "", err
	}
	from, to := quoted("a/"+name), quoted("b/"+name)
	patch, err := udiff.ToUnified(from, to, string(f.raw), asDiff(f.inSavedBytes(edits)), udiff.DefaultContextLines)
	return "diff --git " + from + " " + to + "\n" + patch, err
}

// Preview returns the lines of a diff of the decoded text, without file names or line ends.
func (f *Saved) Preview(edits []finding.Edit) []string {
	const context = 2
	diff, _ := udiff.ToUnified("", "", string(f.Text), asDiff(edits), context) // it fails only if edits overlap
	var lines []string
	for line := range strings.Lines(diff) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines[min(len(lines), 2):]
}

func asDiff(edits []finding.Edit) []udiff.Edit {
	converted := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = udiff.Edit{Start: edit.Span.Start, End: edit.Span.End, New: edit.Text}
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
