package lsp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/testkit"
)

func TestFoldersArePolledWithoutAWatcher(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"changed": "a", "removed": "a"})
	reports := make(chan []string, 8)
	w := startWatcher(dir, nil, func(paths ...string) { reports <- paths })
	defer w.stop()
	await := func(names ...string) {
		t.Helper()
		for len(names) > 0 {
			select {
			case paths := <-reports:
				names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(paths, filepath.Join(dir, name)) })
			case <-time.After(time.Minute):
				t.Fatalf("%q were not reported", names)
			}
		}
	}
	w.watch(watchList{folders: []string{dir}, whole: true})
	await("changed", "removed") // they are newer than the list
	testkit.Files{"changed": "ab", "added": "a"}.Write(t, dir)
	if err := os.Remove(filepath.Join(dir, "removed")); err != nil {
		t.Fatal(err)
	}
	await("changed", "added", "removed")
}

func TestCancelledRequestDoesNotWaitForACheck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	busy := newChecker(newEditorState(), nil, nil)
	if _, _, err := busy.citers(ctx, "a.md"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzPositionsAndOffsetsAgree(f *testing.F) {
	f.Add("\uFEFFa😀\r\né\rb\n")
	f.Fuzz(func(t *testing.T, content string) {
		converter := newText([]byte(content))
		decoded := content[converter.mark:]
		for offset, r := range decoded {
			if r == '\n' && offset > 0 && decoded[offset-1] == '\r' || !utf8.ValidString(content) {
				continue
			}
			if got := converter.offset(converter.position(offset)); got != offset {
				t.Fatalf("offset %d came back as %d", offset, got)
			}
		}
	})
}
