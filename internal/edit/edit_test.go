package edit

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refcheck/ref-check/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
}

// forms are the ways in which people save a text.
var forms = map[string]func(string) string{
	"UTF-8":            func(text string) string { return text },
	"BOM":              func(text string) string { return "\ufeff" + text },
	"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":               func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"Latin-1":          func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
	"BOM and Latin-1":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "é", "\xe9") },
	"UTF-16LE":         utf16(unicode.LittleEndian),
	"UTF-16BE":         utf16(unicode.BigEndian),
}

const before, after = "café 😀 old\nkept\nlast old\n", "café 😀 newer\nkept\nlast newer\n"

func oldToNewer(file *File) []source.Edit {
	var edits []source.Edit
	for _, at := range []int{bytes.Index(file.Text, []byte("old")), bytes.LastIndex(file.Text, []byte("old"))} {
		edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + len("old")}, Text: "newer"})
	}
	return edits
}

func saved(t *testing.T, name, content string) (dir string, file *File) {
	t.Helper()
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	return dir, Decode(name, []byte(content))
}

func wantOnly(t *testing.T, dir, name, want string) {
	t.Helper()
	got, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	if entries, _ := os.ReadDir(dir); string(got) != want || len(entries) != 1 {
		t.Errorf("got %q among %d files, want only %q", got, len(entries), want)
	}
}

func TestSaveKeepsEveryOtherByteAndTheMode(t *testing.T) {
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			dir, file := saved(t, "a.sh", form(before))
			must(t, os.Chmod(filepath.Join(dir, "a.sh"), 0o775))
			was, err := os.Stat(filepath.Join(dir, "a.sh"))
			must(t, err)
			_, err = file.Save(dir, oldToNewer(file))
			must(t, err)
			wantOnly(t, dir, "a.sh", form(after))
			if is, _ := os.Stat(filepath.Join(dir, "a.sh")); is.Mode() != was.Mode() {
				t.Errorf("the mode went from %v to %v", was.Mode(), is.Mode())
			}
		})
	}
}

func TestGitAppliesThePatch(t *testing.T) {
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			dir, file := saved(t, "ünusual name.txt", form(before))
			patch, failures := Patch([]Change{{file, oldToNewer(file)}}, filepath.ToSlash)
			must(t, errors.Join(failures...))
			apply := exec.Command("git", "-c", "core.autocrlf=false", "apply")
			apply.Dir, apply.Stdin = dir, strings.NewReader(patch)
			if output, err := apply.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s\n%q", err, output, patch)
			}
			wantOnly(t, dir, file.Path, form(after))
		})
	}
}

func TestSaveRefusesAChangedFile(t *testing.T) {
	dir, file := saved(t, "a.txt", before)
	theirs := strings.Replace(before, "kept", "mine", 1)
	must(t, os.WriteFile(filepath.Join(dir, "a.txt"), []byte(theirs), 0o600))
	if _, err := file.Save(dir, oldToNewer(file)); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, dir, "a.txt", theirs)
}

func TestSaveRefusesAReadOnlyFile(t *testing.T) {
	dir, file := saved(t, "a.txt", before)
	must(t, os.Chmod(filepath.Join(dir, "a.txt"), 0o444))
	if _, err := file.Save(dir, oldToNewer(file)); !errors.Is(err, errReadOnly) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, dir, "a.txt", before)
}

func TestPreviewNumbersTheLinesOfTheWholeFile(t *testing.T) {
	file := Decode("a", []byte("1\n2\n3\n4\n5\n6\n7\n8\n9\n"))
	got := strings.Join(file.Preview([]source.Edit{{Span: source.Span{Start: 8, End: 9}, Text: "five"}}), "|")
	if want := "@@ -3,5 +3,5 @@| 3| 4|-5|+five| 6| 7"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzEdited holds that an edit changes the text as asked and only the bytes that stood for that text.
// It may be refused only where the saved bytes are not sound in their encoding, where it would forge a byte order mark,
// or where a carriage return stands alone, since whether that ends a line depends on the rest of the file.
func FuzzEdited(f *testing.F) {
	for _, form := range forms {
		f.Add([]byte(form(before)), uint16(6), uint16(4), "né")
	}
	f.Add([]byte("\xff\xfe\x00\xdc\x00\xdca\x00b"), uint16(3), uint16(1), "x")
	f.Fuzz(func(t *testing.T, raw []byte, from, length uint16, text string) {
		file := Decode("a", raw)
		boundary := func(offset int) int {
			for offset = min(offset, len(file.Text)); offset < len(file.Text) && !utf8.RuneStart(file.Text[offset]); {
				offset++
			}
			return offset
		}
		span := source.Span{Start: boundary(int(from)), End: boundary(int(from) + int(length))}
		text = strings.ToValidUTF8(text, "")
		edits := []source.Edit{{Span: span, Text: text}}
		want := string(file.Text[:span.Start]) + text + string(file.Text[span.End:])
		asSaved, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
		loneReturn := !bytes.Equal(asSaved, file.Text) || strings.Contains(want, "\r") && !strings.Contains(want, "\n")
		edited, err := file.Edited(edits)
		if err != nil {
			if !bytes.ContainsRune(file.Text, utf8.RuneError) && !strings.HasPrefix(want, "\ufeff") && !loneReturn {
				t.Fatalf("%v was refused: %v", edits, err)
			}
			return
		}
		cut := file.inSavedBytes(edits)[0].Span
		if string(edited.Text) != want || !bytes.HasPrefix(edited.raw, raw[:cut.Start]) || !bytes.HasSuffix(edited.raw, raw[cut.End:]) {
			t.Fatalf("%v gives %q", edits, edited.raw)
		}
		if old := file.Text[span.Start:span.End]; !bytes.ContainsRune(file.Text, utf8.RuneError) && !loneReturn {
			undone, err := edited.Edited([]source.Edit{{Span: source.Span{Start: span.Start, End: span.Start + len(text)}, Text: string(old)}})
			if err != nil || !bytes.Equal(undone.raw, raw) {
				t.Fatalf("%v cannot be undone: %v", edits, err)
			}
		}
	})
}
